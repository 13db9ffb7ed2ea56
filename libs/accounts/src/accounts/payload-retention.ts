import { parseDuration } from '#platform/pure';

/** The rule for a field that holds an account's own retention. */
export const PAYLOAD_RETENTION = {
  shape: {
    pattern: /^(keep|[1-9]\d{0,8}(\.\d{1,3})?(ms|s|m|h|d))$/,
    rule: 'must be "keep", or a duration such as 30d: a number from 1, then ms, s, m, h or d',
  },
  example: '30d',
};

/** How long an account with this `payload_retention` keeps payloads. `Infinity` is for ever. */
export function ownRetentionMs(retention: string): number {
  return parseDuration(retention) ?? Infinity;
}
