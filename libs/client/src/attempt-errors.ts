import type { AttemptError } from './resources.js';

/** Every `error` that a failed attempt can have. */
export const ATTEMPT_ERRORS: readonly AttemptError[] = [
  'http_status',
  'timeout',
  'connection_refused',
  'connection_reset',
  'dns',
  'tls',
  'auth',
  'blocked_address',
  'invalid_response',
  'other',
];
