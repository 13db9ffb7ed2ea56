export { evolveBatch, type Batch } from './domain/batch.js';
export {
  MESSAGE_LIMITS,
  outgoingBody,
  SKIP_REASONS,
  toSeconds,
  type Message,
  type MessageSkipped,
} from './domain/message.js';
export { lastingReason } from './domain/check-data.js';
export { sizeErrors } from './domain/parse-message-bytes.js';
export { isPlausibleTime } from './domain/timestamp.js';
export { validateMessage } from './domain/validate-message.js';
export { readMessage } from './envelopes/read-message.js';
export { readRecord } from './envelopes/read-record.js';
export { endOfBrackets } from './json/json-scanner.js';
