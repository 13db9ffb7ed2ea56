// The part of the client that runs in a browser: nothing below may import a `node:` module.
export { ATTEMPT_ERRORS } from './attempt-errors.js';
export { Client } from './client.js';
export { ApiError, ConnectionError, describeFieldErrors } from './errors.js';
export { paginate } from './paginate.js';
export * from './receipt/index.js';
export type * from './resources.js';
export { newIdempotencyKey, type Call, type ClientOptions, type Method } from './transport.js';
export type * from './webhooks.js';
