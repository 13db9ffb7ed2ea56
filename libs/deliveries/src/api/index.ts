export { DeliveriesApiModule } from './deliveries-api.module.js';
export { Count, DeliveryPage, DeliveryQuery, DryRun, PayloadField, RetryFilter } from './delivery.dto.js';
export { readPayload } from './get-delivery.js';
export { readDeliveries } from './read-deliveries.js';
export { FOREIGN_ID } from './foreign-id.js';
