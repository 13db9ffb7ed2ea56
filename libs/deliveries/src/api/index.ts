export { DeliveriesApiModule } from './deliveries-api.module.js';
export { DeliveryDetail, DeliveryPage, DeliveryQuery, DestinationFilter, PayloadField } from './delivery.dto.js';
export { GetDelivery, readBody, readPayload } from './get-delivery.js';
export { readDeliveries } from './read-deliveries.js';
export { readTraffic } from './read-traffic.js';
export { Traffic } from './stats.dto.js';
export { OriginField } from './origin-field.js';
export { FOREIGN_ID } from './foreign-id.js';
