export { DeliveriesApiModule } from './deliveries-api.module.js';
export {
  Count,
  CrossAccountRetryFilter,
  DeliveryPage,
  DeliveryQuery,
  DryRun,
  PayloadField,
  RetryFilter,
} from './delivery.dto.js';
export { readBody, readPayload } from './get-delivery.js';
export { readDeliveries } from './read-deliveries.js';
export { readTraffic } from './read-traffic.js';
export { Traffic } from './stats.dto.js';
export { OriginField } from './origin-field.js';
export { FOREIGN_ID } from './foreign-id.js';
