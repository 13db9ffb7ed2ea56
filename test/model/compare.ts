// Each view is lines of text, made once from the model and once from the server, so that a difference can be read.
import { createHmac } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ReceivedRequest } from '../harness/receiver.js';
import { nameOf, secretText, type Account } from './account.js';
import { PLACES, type Model } from './model.js';

/** How long the server may take to reach the model's state. */
const PATIENCE_MS = 60_000;
/** Timers and clocks are this inexact. */
const RATE_SLACK_MS = 100;

interface View {
  expected(model: Model): string[];
  actual(account: Account): Promise<string[]> | string[];
}

const line = (name: string, fields: Record<string, unknown>): string =>
  [name, ...Object.entries(fields).flatMap(([key, value]) => (value ? `${key}=${String(value)}` : []))].join(' ');

const deliveries: View = {
  expected: (model) =>
    model.deliveries.map((one) =>
      line(nameOf(one), {
        status: one.status,
        attempts: one.attempts,
        in_flight: one.request !== null,
        retry_asked: one.retryAsked,
        minutes_to_retry: !one.retryAsked && Math.max((one.dueAt ?? 0) - model.now, 0),
      }),
    ),
  async actual(account) {
    const seen: string[] = [];
    return (await account.call('GET', '/deliveries?limit=1000')).data.reverse().map((row: any) => {
      const journey = `${account.messageName(row)}>${account.placeOf(row.endpoint_id, row.url)}`;
      seen.push(journey);
      const name = `${journey}#${seen.filter((one) => one === journey).length}`;
      account.ids.set(name, row.id);
      const dueAt = row.next_attempt_at && !row.retry_requested_at ? account.world.minuteOf(row.next_attempt_at) : 0;
      return line(name, {
        status: row.status,
        attempts: row.attempt_count,
        in_flight: !!row.in_flight_since,
        retry_asked: !!row.retry_requested_at,
        minutes_to_retry: Math.max(dueAt - account.model.now, 0),
      });
    });
  },
};

function signers({ secrets }: Account, { headers, body }: ReceivedRequest): { signed: unknown; standard: string[] } {
  const hmac = (secret: string, prefix: string): Buffer =>
    createHmac('sha256', secretText(secret)).update(prefix).update(body).digest();
  const prefix = `${headers['webhook-id']}.${headers['webhook-timestamp']}.`;
  return {
    signed: secrets.find((secret) => hmac(secret, '').toString('hex') === headers['x-pdfrelay-signature']),
    standard: (headers['webhook-signature'] ?? '')
      .split(' ')
      .map((entry) => secrets.find((secret) => `v1,${hmac(secret, prefix).toString('base64')}` === entry) ?? entry)
      .sort(),
  };
}

/** Which of its place's POSTs each one is, where that is promised. */
function placesInLine(model: Model): (place: string) => number {
  const counts = new Map<string, number>();
  return (place) => {
    counts.set(place, (counts.get(place) ?? 0) + 1);
    return model.endpoints.some((one) => one.place === place && one.ordered) ? (counts.get(place) ?? 0) : 0;
  };
}

const posts: View = {
  expected(model) {
    const next = placesInLine(model);
    return model.posts.map(({ delivery, attempt, secrets, template }) => {
      const { place, message } = delivery.journey;
      const signatures = { signed: secrets[0], standard: secrets.toSorted() };
      return line(nameOf(delivery), {
        at: place,
        event: message.event,
        attempt,
        template,
        nth: next(place),
        ...signatures,
      });
    });
  },
  actual(account) {
    const next = placesInLine(account.model);
    return account.posts.map(({ place, request }) =>
      line(deliveryName(account, request), {
        at: place,
        event: request.json.event,
        attempt: request.headers['x-pdfrelay-attempt'],
        template: request.json.template,
        nth: next(place),
        ...signers(account, request),
      }),
    );
  },
};

function deliveryName({ ids }: Account, { headers }: ReceivedRequest): string {
  return [...ids].find(([, id]) => id === headers['webhook-id'])?.[0] ?? 'an unlisted delivery';
}

const undelivered: View = {
  expected: (model) =>
    PLACES.flatMap((place) => {
      const standings = model.journeys.flatMap((one) => (one.place === place ? model.standing(one) : []));
      const [waiting, failed] = ['waiting', 'owed'].map((kind) => standings.filter((one) => one === kind).length);
      return waiting || failed ? line(place, { waiting, failed }) : [];
    }),
  actual: async (account) =>
    (await account.call('GET', '/undelivered')).data.map(({ endpoint_id, origin, waiting, failed }: any) =>
      line(account.placeOf(endpoint_id, origin), { waiting, failed }),
    ),
};

const stats: View = {
  expected(model) {
    const statuses = model.deliveries.flatMap(({ journey, status }) => (journey.message.test ? [] : status));
    return [...new Set(statuses)].map((status) => `${status} ${statuses.filter((one) => one === status).length}`);
  },
  async actual(account) {
    const since = account.world.timeOf(account.model.startedAt);
    const { counts } = await account.call('GET', `/stats?since=${since}`);
    return Object.entries<number>(counts).flatMap(([status, count]) => (count ? `${status} ${count}` : []));
  },
};

/** Throws with the lines that only one side has. */
export function requireSame(what: string, expected: string[], actual: string[]): void {
  const extra = [...actual];
  const lacking = expected.filter((one) => !extra.includes(one) || !extra.splice(extra.indexOf(one), 1));
  if (lacking.length + extra.length === 0) return;
  const lines = [...lacking.map((one) => `  model:  ${one}`), ...extra.map((one) => `  server: ${one}`)];
  throw new Error([`${what} differ`, ...lines].join('\n'));
}

/** One key for each message, destination and number of earlier arrivals, and never the same for two. */
function checkDedupKeys(account: Account): void {
  for (const { delivery, attempt, arrivalsBefore } of account.model.posts) {
    const { message, place } = delivery.journey;
    const meant = message.test ? nameOf(delivery) : `${message.name}>${place} after ${arrivalsBefore} arrivals`;
    const key = account.posts.find(
      ({ request }) =>
        deliveryName(account, request) === nameOf(delivery) &&
        request.headers['x-pdfrelay-attempt'] === String(attempt),
    )?.request.headers['x-pdfrelay-dedup-key'];
    const clash = [...account.dedupKeys].find(([known, name]) => (known === key) !== (name === meant));
    if (!key || clash) throw new Error(`dedup keys differ\n  ${meant}: ${key}\n  ${clash?.toReversed().join(': ')}`);
    account.dedupKeys.set(key, meant);
  }
}

/** Counted from before the step, so that a busy machine cannot fail it. */
function checkRateLimits({ model, posts }: Account, stepBeganAt: number): void {
  for (const { place, rateLimit } of model.endpoints) {
    const times = posts.flatMap((post) => (post.place === place ? post.request.receivedAt - stepBeganAt : []));
    if (rateLimit && times.some((ms, earlier) => ms + RATE_SLACK_MS < (earlier * 1000) / rateLimit)) {
      throw new Error(
        `the rate limit was broken\n  ${place} allows ${rateLimit} a second, and got POSTs after ${times.join(', ')} ms`,
      );
    }
  }
}

/** Waits until the server has done what the model has. A POST too many that comes later fails the next comparison. */
export async function compare(account: Account, stepBeganAt: number, { withStats = false } = {}): Promise<void> {
  const { model } = account;
  const deadline = Date.now() + PATIENCE_MS;
  const views = Object.entries({ deliveries, posts, undelivered, ...(withStats && { stats }) });
  while (account.posts.length < model.posts.length && Date.now() < deadline) await sleep(20);
  for (let pauseMs = model.posts.length > 0 ? 30 : 0; ; pauseMs = Math.min(pauseMs * 2 + 50, 2000)) {
    await sleep(pauseMs);
    try {
      for (const [what, view] of views) requireSame(what, view.expected(model), await view.actual(account));
      break;
    } catch (difference) {
      if (Date.now() > deadline) throw difference;
    }
  }
  checkDedupKeys(account);
  checkRateLimits(account, stepBeganAt);
  account.posts.splice(0, model.posts.length);
  model.posts = [];
}
