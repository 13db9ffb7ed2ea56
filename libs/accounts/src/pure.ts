export { ALERTS_ACCOUNT } from './accounts/account-id.js';
export { filterProblem, type Filter } from './filters/check-filter.js';
export { EACH_SIMPLE_OPTION, mapSimpleOptions, type SimpleValues } from './options/simple-options.js';
export { SECRET_RULE } from './secrets/secret-rule.js';
