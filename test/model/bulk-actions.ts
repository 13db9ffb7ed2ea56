// The calls that act on many messages: what each should do about one message at one destination.
import { isOpen, type Delivery, type Journey, type Model, type Standing } from './model.js';

/** Null leaves the message alone. A delivery is retried. */
type Remedy = Delivery | 'new delivery' | 'dismiss' | null;
export type Rule = (model: Model, journey: Journey) => Remedy;

export const recover: Rule = (model, journey) => {
  if (!model.passes(journey.message, journey.place)) return null;
  if (!['waiting', 'owed'].includes(model.standing(journey))) return null;
  const newest = journey.deliveries.at(-1);
  return !newest || (newest.status === 'cancelled' && model.endpointAt(journey.place)) ? 'new delivery' : newest;
};

const wouldGet = (model: Model, { message, place }: Journey): boolean =>
  !message.url && model.wants(message, place) && model.passes(message, place);

const neverSent: Rule = (model, journey) =>
  wouldGet(model, journey) && journey.deliveries.length === 0 && !journey.missed ? 'new delivery' : null;

export const recoverSince: Rule = (model, journey) => recover(model, journey) ?? neverSent(model, journey);

export const replay: Rule = (model, journey) =>
  wouldGet(model, journey) && model.standing(journey) === 'owed' ? 'new delivery' : neverSent(model, journey);

export const dismiss: Rule = (model, journey) => (model.standing(journey) === 'owed' ? 'dismiss' : null);

const TAKES: Record<Delivery['status'], Standing[]> = {
  failed: ['owed'],
  retrying: ['owed', 'waiting'],
  cancelled: ['owed', 'withdrawn'],
  succeeded: ['arrived'],
  pending: [],
};

export function retryAll(status: Delivery['status']): Rule {
  return (model, journey) => {
    const newest = journey.deliveries.findLast((one) => one.status === status);
    return newest && !newest.retryAsked && TAKES[status].includes(model.standing(journey)) ? newest : null;
  };
}

/** What the rule does now, in the order in which the messages join a line. */
export function plan(model: Model, rule: Rule, journeys: readonly Journey[]): Map<Journey, NonNullable<Remedy>> {
  const remedies = new Map<Journey, NonNullable<Remedy>>();
  for (const journey of journeys) {
    const remedy = rule(model, journey);
    if (remedy && !journey.message.test && (remedy === 'dismiss' || model.isReachable(journey.place)))
      remedies.set(journey, remedy);
  }
  return remedies;
}

export function carryOut(model: Model, remedies: ReadonlyMap<Journey, NonNullable<Remedy>>): void {
  for (const [journey, remedy] of remedies) {
    if (remedy === 'dismiss') {
      model.dismiss(journey);
      continue;
    }
    for (const other of journey.deliveries) if (other !== remedy) model.cancel(other);
    const keepsTurn = remedy !== 'new delivery' && isOpen(remedy);
    if (remedy === 'new delivery') model.deliver(journey);
    else model.retry(remedy);
    const sent = remedy === 'new delivery' ? journey.deliveries.at(-1)! : remedy;
    if (!keepsTurn) sent.inAnyOrder = !model.endpointAt(journey.place)?.ordered;
  }
}
