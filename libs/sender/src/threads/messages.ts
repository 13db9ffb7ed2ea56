import type { AddressRules } from '../address-policy.js';
import type { AttemptResult } from '../attempt-result.js';
import type { OutgoingRequest } from '../exchange.js';
import type { Peer } from '../peer.js';
import type { TransportOptions } from '../transport.js';

// What passes between threads. Bytes go as Latin-1 text: a Buffer would take along the whole pool that it is a view of.

export interface ThreadSettings extends Pick<TransportOptions, 'timeoutMs' | 'proxy' | 'ca' | 'maxIdleConnections'> {
  rules: AddressRules;
}

/** `startedAt` needs no translation, since `performance.now()` counts from the start of the process in every thread. */
export interface Order
  extends Omit<OutgoingRequest, 'peer' | 'bytes' | 'at'>, Pick<Peer, 'origin' | 'tls' | 'poolKey'> {
  id: number;
  bytes: string;
  at: number;
}

export interface Answer {
  id: number;
  /** Its `responseBody` is in `body`. */
  result: AttemptResult;
  body: string | undefined;
  /** The peer answered, and left no connection to use again. */
  closes: boolean;
}
