/**
 * Where a row of `open_deliveries` stands. Each state has indexes of its own, so rows in one cost the others nothing.
 * docs/architecture.md shows the ways between them.
 */
export type OpenState =
  /** Its `due_at` is still to come. */
  | 'waiting'
  /** It is due. A claim adds a `lease_token` and leaves the state as it is, so that it writes to no index. */
  | 'ready'
  /** It is due, but its account or endpoint is paused. */
  | 'paused'
  /** Its endpoint is ordered, and it has not been given the turn. */
  | 'in_line'
  /** It was leased as it was recorded, or changed during its attempt. Only its claim leads to it. */
  | 'leased';

/** The states that are indexed by lane and `due_at`. */
export const STATES_BY_LANE: readonly OpenState[] = ['ready', 'waiting', 'paused'];

export const IS_CLAIMABLE = `state = 'ready' AND lease_token IS NULL`;

// Each is null in any other state, and indexed across all lanes.
export const READY_SINCE = `(CASE WHEN state = 'ready' THEN due_at END)`;
export const WAITING_UNTIL = `(CASE WHEN state = 'waiting' THEN due_at END)`;

/** The state of a row that stops waiting in line. */
export const STATE_BY_DUE_TIME = `CASE WHEN due_at <= clock_timestamp() THEN 'ready' ELSE 'waiting' END`;
