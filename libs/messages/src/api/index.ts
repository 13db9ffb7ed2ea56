export { MessagesApiModule } from './messages-api.module.js';
export { sendAgain } from '../commands/send-again.js';
export { findRepeated } from '../store/find-repeated.js';
export { findUnreceived } from '../store/find-unreceived.js';
export { matchMessages } from '../store/match-messages.js';
