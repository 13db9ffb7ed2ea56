export { ALERTS_ACCOUNT } from './accounts/account-id.js';
export { filterProblem, type Filter } from './filters/check-filter.js';
