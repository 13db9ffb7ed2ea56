export const ACCOUNT_ID_PATTERN = /^[A-Za-z0-9_.:-]{1,128}$/;

/** The rule for a field or path parameter that holds an account's id. */
export const ACCOUNT_ID = {
  shape: { pattern: ACCOUNT_ID_PATTERN, rule: 'must be 1 to 128 of A-Z a-z 0-9 _ . : -' },
  example: 'acct_42',
};
