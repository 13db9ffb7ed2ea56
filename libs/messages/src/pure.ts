export { batchStream, evolveBatch, type Batch, type BatchEvent } from './domain/batch.js';
export {
  MESSAGE_LIMITS,
  outgoingBody,
  SKIP_REASONS,
  toSeconds,
  type Message,
  type MessageSkipped,
  type SkipReason,
} from './domain/message.js';
export { validateMessage, type MessageContext, type Validation } from './domain/validate-message.js';
export { readMessage } from './envelopes/read-message.js';
export { readRecord } from './envelopes/read-record.js';
export { endOfBrackets } from './json/json-scanner.js';
