// What can happen to an account. A feature joins with a step here, its rule in the model, and perhaps a view to compare.
import fc from 'fast-check';
import { secretText, type Account } from './account.js';
import { carryOut, dismiss, plan, recover, recoverSince, replay, retryAll, type Rule } from './bulk-actions.js';
import { requireSame } from './compare.js';
import {
  ADDED_TYPE,
  ANSWERS,
  ENDPOINTS,
  isOpen,
  ORIGINS,
  PLACES,
  type Answer,
  type Endpoint,
  type Journey,
  type Message,
  type Place,
} from './model.js';

/** Chooses by the sequence's next random number. With nothing to choose from, the step is left out. */
export type Pick = <T>(choices: readonly T[]) => T;
/** Changes the model, and makes the same happen on the server. */
export type Step = (account: Account, pick: Pick) => Promise<void> | void;
export class NothingToPick extends Error {}

const URLS = [undefined, undefined, undefined, ...ORIGINS];
const living = ({ model }: Account): Endpoint[] => model.endpoints.filter(({ state }) => state !== 'deleted');
const enabled = (account: Account): Endpoint[] => living(account).filter(({ state }) => state === 'enabled');
const places = (account: Account): Place[] => [...living(account).map(({ place }) => place), ...ORIGINS];
const newJob = ({ model }: Account, later = 0): string => `job${model.messages.length + later}`;

function newSecret({ secrets }: Account): string {
  const secret = `secret${secrets.length}`;
  secrets.push(secret);
  return secret;
}

function record(account: Account, { name, event, url, pages }: Message, data = {}): Record<string, unknown> {
  return {
    event,
    account_id: account.id,
    webhook_url: url && account.urlOf(url),
    data: { job_id: name, pages, ...data },
  };
}

async function publish(account: Account, records: object[], outcomes: string[]): Promise<void> {
  const { data } = await account.call('POST', '/v1/messages', records);
  requireSame('outcomes', [outcomes.join()], [data.map(({ status }: { status: string }) => status).join()]);
}

const publishJobs: Step = (account, pick) => {
  const jobs = pick([[0], [0], [0, 1], [0, 1, 2]]).map((later) => ({
    name: newJob(account, later),
    event: pick(['job.completed', 'job.failed', ADDED_TYPE]),
    url: pick(URLS),
    pages: ((account.model.messages.length + later) % 3) + 1,
  }));
  const outcomes = jobs.map((job) => account.model.publish(job));
  return publish(
    account,
    jobs.map((job) => record(account, job)),
    outcomes,
  );
};

const publishAgain: Step = (account, pick) => {
  const job = pick(account.model.messages.filter(({ event }) => !event.startsWith('batch.')));
  return publish(account, [record(account, job)], ['duplicate']);
};

const publishItem: Step = (account, pick) => {
  const { model } = account;
  const batch = (model.batch ??= { id: `batch${model.messages.length}`, url: pick(URLS), missing: 2 });
  const item = {
    name: newJob(account),
    event: 'batch.item.completed',
    url: batch.url,
    itemEvents: pick([true, false]),
  };
  const outcome = model.publish(item);
  if (--batch.missing === 0) {
    model.publish({ name: batch.id, event: 'batch.completed', url: batch.url });
    model.batch = null;
  }
  const fields = { batch_size: 2, item_events: item.itemEvents };
  return publish(account, [{ ...record(account, item, { batch_id: batch.id }), ...fields }], [outcome]);
};

const sendTest: Step = (account, pick) => {
  const { model } = account;
  const { place } = pick(enabled(account));
  const test = model.journeys.find(({ message }) => message.test)?.message;
  model.deliver(model.journey(test ?? { name: 'test', event: 'job.completed', test: true }, place));
  return account.call('POST', `${account.pathOf(place)}/test`);
};

function answerWith(account: Account, where: readonly Place[], answer: Answer): void {
  for (const place of where) account.model.answers.set(place, answer);
  account.tell(`${where.join()} answer ${answer}`);
}

const changeAnswer: Step = (account, pick) =>
  answerWith(account, pick([PLACES, PLACES, ...places(account).map((place) => [place])]), pick(['200', ...ANSWERS]));

/** For one message at a time: with more, a destination's first four slots would decide which requests are made. */
const slowDownOrAnswer: Step = (account, pick) => {
  const { model } = account;
  if (model.slowMessage) account.answerSlowRequests();
  else model.slowMessage = pick([newJob(account), ...model.messages.map(({ name }) => name)]);
  account.tell(model.slowMessage ? `requests of ${model.slowMessage} get no answer yet` : 'slow requests are answered');
};

const addEndpoint: Step = async (account, pick) => {
  const place = pick(ENDPOINTS.slice(account.model.endpoints.length).slice(0, 1));
  const ordered = pick([false, false, true]);
  account.model.endpoints.push({ place, ordered, state: 'enabled', pausedUntil: 0, rateLimit: null, secret: null });
  account.ids.set(place, (await account.call('POST', '/endpoints', { url: account.urlOf(place), ordered })).id);
};

/** `change` changes the model's endpoint, and gives the body of the PATCH. */
function patchEndpoint(change: (endpoint: Endpoint, account: Account) => object): Step {
  return (account, pick) => {
    const endpoint = pick(living(account));
    return account.call('PATCH', account.pathOf(endpoint.place), change(endpoint, account));
  };
}

function setState({ model }: Account, endpoint: Endpoint, state: Endpoint['state']): void {
  endpoint.state = state;
  if (state !== 'enabled')
    for (const one of model.deliveries) if (one.journey.place === endpoint.place) model.cancel(one);
}

const switchEnabled = patchEndpoint((endpoint, account) => {
  setState(account, endpoint, endpoint.state === 'enabled' ? 'disabled' : 'enabled');
  return { enabled: endpoint.state === 'enabled' };
});
const switchOrder = patchEndpoint((endpoint, { model }) => {
  const unplaced = model.deliveries.filter(
    (one) => one.journey.place === endpoint.place && isOpen(one) && one.inAnyOrder,
  );
  // The manual does not say which of them would be the front of the line.
  if (unplaced.length > 1) throw new NothingToPick();
  return { ordered: (endpoint.ordered = !endpoint.ordered) };
});
const switchRateLimit = patchEndpoint((endpoint) => ({
  rate_limit: (endpoint.rateLimit = endpoint.rateLimit ? null : 8),
}));
const switchTypes = patchEndpoint((endpoint) => {
  endpoint.listsTypes = !endpoint.listsTypes;
  return { event_types: endpoint.listsTypes ? ['job.completed', 'job.failed', 'batch.completed', ADDED_TYPE] : null };
});
const switchOwnSecret = patchEndpoint((endpoint, account) => {
  endpoint.secret = endpoint.secret ? null : newSecret(account);
  return { secret: endpoint.secret && secretText(endpoint.secret) };
});

const switchFilter = patchEndpoint((endpoint, { model }) => {
  endpoint.overPages = endpoint.overPages ? undefined : (model.messages.length % 2) + 1;
  endpoint.filterChanges = (endpoint.filterChanges ?? 0) + 1;
  return { filter: endpoint.overPages ? { 'data.pages': { $gt: endpoint.overPages } } : null };
});
const changeTemplate = patchEndpoint((endpoint) => {
  const template = (endpoint.template = endpoint.template === 2 ? undefined : (endpoint.template ?? 0) + 1);
  return { template: template ? { template, event: '{{event}}', data: '{{data}}' } : null };
});

const deleteEndpoint: Step = (account, pick) => {
  const endpoint = pick(living(account));
  setState(account, endpoint, 'deleted');
  return account.call('DELETE', account.pathOf(endpoint.place));
};

const pauseOrResume: Step = (account, pick) => {
  const { model, world } = account;
  const all = [model, ...living(account)];
  const paused = all.filter(({ pausedUntil }) => pausedUntil > model.now);
  const thing = pick([...all, ...paused, ...paused]);
  const path = 'place' in thing ? account.pathOf(thing.place) : '';
  thing.pausedUntil = paused.includes(thing) ? 0 : model.now + pick([10, 60, Infinity]);
  if (thing.pausedUntil === 0) return account.call('POST', `${path}/resume`);
  return account.call(
    'POST',
    `${path}/pause`,
    thing.pausedUntil < Infinity ? { until: world.timeOf(thing.pausedUntil) } : {},
  );
};

const rotate: Step = (account, pick) => {
  const { model } = account;
  const [minutes, secret] = [pick([0, 60, 1440]), newSecret(account)];
  const isRefused = minutes > 0 && model.previousSecret.until > model.now;
  if (!isRefused) [model.previousSecret, model.secret] = [{ secret: model.secret, until: model.now + minutes }, secret];
  const body = { secret: secretText(secret), overlap_seconds: minutes * 60 };
  return account.call('POST', '/secret/rotate', body, isRefused && 409);
};

const retry: Step = (account, pick) => {
  const { model } = account;
  const real = model.deliveries.filter(({ journey }) => !journey.message.test);
  const delivery = pick([...real, ...real.filter(({ request }) => request)]);
  const isRefused = !model.isReachable(delivery.journey.place);
  if (!isRefused) model.retry(delivery);
  return account.call('POST', `${account.pathOf(delivery)}/retry`, undefined, isRefused && 409);
};

const cancel: Step = (account, pick) => {
  const delivery = pick(account.model.deliveries.filter(isOpen));
  account.model.cancel(delivery, { byHand: true });
  return account.call('POST', `${account.pathOf(delivery)}/cancel`);
};

const resend: Step = async (account, pick) => {
  const { model } = account;
  const [message, { place }] = [pick(model.messages), pick(enabled(account))];
  // Four slow ones would use up the destination's slots.
  model.deliver(pick([model.journey(message, place)].filter(({ deliveries }) => deliveries.length < 3)));
  await account.call('POST', `${await account.messagePath(message)}/resend`, { endpoint_id: account.ids.get(place) });
};

const readStandings: Step = async (account, pick) => {
  const { model } = account;
  const message = pick(model.messages);
  const { data } = await account.call('GET', `${await account.messagePath(message)}/destinations`);
  requireSame(
    `standings of ${message.name}`,
    model.journeys
      .filter((one) => one.message === message && (one.missed || one.deliveries.length > 0))
      .map((one) => `${one.place} ${model.standing(one)} ${one.arrivals}`),
    data.map((row: any) => `${account.placeOf(row.endpoint_id, row.origin)} ${row.standing} ${row.arrivals}`),
  );
};

interface BulkCall {
  path: string;
  body: object;
  rule: Rule;
  /** Default: the whole account. */
  place?: Place;
  /** Default: those of the place, oldest message first. */
  journeys?: () => Journey[];
}

async function callInBulk(account: Account, call: BulkCall, dryRun: boolean): Promise<void> {
  const { path, body, rule, place } = call;
  const { model } = account;
  const at = place ? [place] : places(account);
  const journeys =
    call.journeys?.() ?? model.messages.flatMap((message) => at.map((one) => model.journey(message, one)));
  const remedies = plan(model, rule, journeys);
  const timesSent = new Map([...remedies.keys()].map((journey) => [journey, journey.timesSent]));
  const paused = path.endsWith('dismiss')
    ? undefined
    : [...remedies.keys()].filter((one) => model.isPaused(one.place)).length;
  if (!dryRun) carryOut(model, remedies);
  const answer = await account.call('POST', path, { ...body, dry_run: dryRun || undefined });
  requireSame('counts', [`${remedies.size}, paused ${paused}`], [`${answer.count}, paused ${answer.paused}`]);
  if (!dryRun) return;
  const filterChanges = (): number[] =>
    (place ? [place] : PLACES).map((one) => model.endpointAt(one)?.filterChanges ?? 0);
  const filtersThen = filterChanges();
  const counted: Rule = (_, journey) => (timesSent.get(journey) === journey.timesSent ? rule(model, journey) : null);
  account.confirm = async () => {
    if (place && !model.isReachable(place)) return;
    if (/recover|replay/.test(path) && filterChanges().some((changes, i) => changes > filtersThen[i])) {
      // For a whole account, the refusal depends on rows that the model does not have.
      if (place) await account.call('POST', path, { ...body, as_of: answer.as_of }, 400);
      return;
    }
    await callInBulk(account, { ...call, body: { ...body, as_of: answer.as_of }, rule: counted }, false);
  };
}

function bulk(choose: (account: Account, pick: Pick) => BulkCall): Step {
  return (account, pick) => callInBulk(account, choose(account, pick), pick([false, false, true]));
}

function undelivered(path: string, rule: Rule): Step {
  return bulk((account, pick) => {
    const place = pick([undefined, pick(places(account).filter((one) => account.model.isReachable(one)))]);
    const endpointId = place && account.ids.get(place);
    const body = endpointId ? { endpoint_id: endpointId } : { origin: place && account.world.origins.get(place) };
    return { path, body, rule, place };
  });
}

const sendPeriod = bulk((account, pick) => {
  const { place } = pick(enabled(account));
  const since = account.world.timeOf(account.model.startedAt);
  const [verb, body, rule] = pick([
    ['replay', { since }, replay],
    ['recover', { since }, recoverSince],
    ['recover', {}, recover],
  ] as const);
  return { path: `${account.pathOf(place)}/${verb}`, body, rule, place };
});

const retryMatching = bulk(({ model }, pick) => {
  const status = pick(['failed', 'retrying', 'retrying', 'cancelled', 'succeeded', 'pending'] as const);
  const journeys = (): Journey[] => model.deliveries.flatMap((one) => (one.status === status ? one.journey : []));
  return { path: '/deliveries/retry', body: { status }, rule: retryAll(status), journeys };
});

/** It stays possible, since a call with `as_of` is safe to repeat. */
const confirmDryRun: Step = (account, pick) => pick(account.confirm ? [account.confirm] : [])();

/** Each with how often it is chosen. */
const STEPS: [number, Step][] = [
  [8, publishJobs],
  [1, publishAgain],
  [3, publishItem],
  [1, sendTest],
  [6, changeAnswer],
  [6, slowDownOrAnswer],
  [1, addEndpoint],
  [4, switchEnabled],
  [2, switchOrder],
  [3, switchTypes],
  [1, switchRateLimit],
  [1, switchOwnSecret],
  [3, switchFilter],
  [2, changeTemplate],
  [1, deleteEndpoint],
  [4, pauseOrResume],
  [2, rotate],
  [5, retry],
  [4, cancel],
  [5, resend],
  [2, readStandings],
  [4, undelivered('/undelivered/recover', recover)],
  [2, undelivered('/undelivered/dismiss', dismiss)],
  [3, sendPeriod],
  [4, retryMatching],
  [4, confirmDryRun],
];

export interface Move {
  step: Step;
  dice: number[];
}

const dice = fc.array(fc.nat(9999), { minLength: 8, maxLength: 8 });
const move = (step: fc.Arbitrary<Step>): fc.Arbitrary<Move> => fc.record({ step, dice });
const inTurn = (...steps: Step[]): fc.Arbitrary<Move[]> => fc.tuple(...steps.map((step) => move(fc.constant(step))));

export const anyMove = move(fc.oneof(...STEPS.map(([weight, step]) => ({ weight, arbitrary: fc.constant(step) }))));

export const opening = inTurn(
  (account) => account.call('PUT', '', { secret: secretText(account.model.secret) }),
  (account) => account.call('PUT', `/v1/event-types/${ADDED_TYPE}`, { description: 'A document was signed.' }),
  addEndpoint,
  (account, pick) => pick([addEndpoint, () => undefined])(account, pick),
  (account, pick) => answerWith(account, PLACES, pick(ANSWERS)),
  publishJobs,
);

/** The outage is over, and one call brings back all that is owed. */
export const ending = inTurn(
  (account) => answerWith(account, PLACES, '200'),
  (account) => callInBulk(account, { path: '/undelivered/recover', body: {}, rule: recover }, false),
);
