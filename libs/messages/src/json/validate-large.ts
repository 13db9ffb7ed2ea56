import { MESSAGE_LIMITS } from '../domain/message.js';
import { tooLarge } from '../domain/parse-message-bytes.js';
import { validateMessage, type MessageContext, type Validation } from '../domain/validate-message.js';
import { bytesOf, KNOWN_NAMES, measureJson, parseLatin1, type Measured } from './measure-json.js';
import type { Steps } from './steps.js';

const ENVELOPE_NAMES = ['"specversion"', '"payload"'];

/**
 * Gives what `validateMessage` would for these bytes of valid JSON, where their tree might not fit in memory. Size alone
 * cannot decide: blank space, long numbers and repeated names count toward no limit of an item in an array.
 */
export function* validateLarge(bytes: Buffer, context: MessageContext): Steps<Validation> {
  const message = yield* measureJson(bytes.toString('latin1'));
  if (typeof message === 'string' || !message.members) return validateMessage(parseLatin1(typeOnly(message)), context);

  // An envelope is opened only when it can be parsed whole. With an `event` of its own, the value is no envelope.
  if (!message.members.has('"event"') && ENVELOPE_NAMES.some((name) => message.members?.has(name))) {
    return { ok: false, errors: [{ field: 'message', message: tooLarge(bytes.length, MESSAGE_LIMITS.messageBytes) }] };
  }

  const fields = [...message.members].map(([name, value]) => `${name}:${outline(name, value)}`);
  const data = message.members.get('"data"') ?? '';
  return validateMessage(parseLatin1(`{${fields.join(',')}}`), context, {
    dataFault: typeof data === 'string' ? null : data.fault,
    dataBytesLeftOut: bytesOf(data) - outline('"data"', data).length,
    tooDeep: message.tooDeep,
    messageBytes: message.bytes,
  });
}

function typeOnly(value: Measured): string {
  return typeof value === 'string' ? value : value.standIn;
}

/** As much of a top-level field as validation reads. */
function outline(name: string, value: Measured): string {
  if (!KNOWN_NAMES.has(name)) return '0';
  if (name !== '"data"' || typeof value === 'string' || !value.members) return typeOnly(value);
  return `{${[...value.members].map(([inner, id]) => `${inner}:${typeOnly(id)}`).join(',')}}`;
}
