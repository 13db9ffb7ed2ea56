/** For a secret that the service did not make. */
export const SECRET_RULE = {
  shape: { pattern: /^[ -~]{16,256}$/, rule: 'must be 16 to 256 printable ASCII characters' },
};
