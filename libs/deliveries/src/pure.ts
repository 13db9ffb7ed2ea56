export { DELIVERY_STATUSES, isFinished, nextDue, type Delivery, type DeliveryStatus } from './domain/delivery.js';
export * from './domain/events.js';
export {
  arrivalsOf,
  standingOf,
  STANDINGS,
  type Journey,
  type Standing,
  type TrackedDelivery,
} from './domain/standing.js';
export { repeatOf } from './domain/dedup-key.js';
export { evolve } from './domain/evolve.js';
