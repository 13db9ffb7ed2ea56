export { MessagesApiModule } from './messages-api.module.js';
export { NewDeliveryId } from './sending.dto.js';
