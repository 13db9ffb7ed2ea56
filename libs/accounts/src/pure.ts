export { ALERTS_ACCOUNT } from './accounts/account-id.js';
export * from './endpoints/event-types.js';
