export { MessagesApiModule } from './messages-api.module.js';
