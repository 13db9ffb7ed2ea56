export { ACCOUNT_ID, ACCOUNT_ID_PATTERN, ALERTS_ACCOUNT } from './accounts/account-id.js';
export * from './endpoints/event-types.js';
