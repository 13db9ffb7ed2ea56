export { ALERTS_ACCOUNT } from './accounts/account-id.js';
export * from './endpoints/event-types.js';
export { filterProblem, type Filter } from './filters/check-filter.js';
