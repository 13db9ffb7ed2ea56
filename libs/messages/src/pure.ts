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
export { parseMessageBytes, type ParsedBytes } from './domain/parse-message-bytes.js';
export { validateMessage, type MessageContext, type Validation } from './domain/validate-message.js';
export { endOfBrackets } from './json/json-scanner.js';
