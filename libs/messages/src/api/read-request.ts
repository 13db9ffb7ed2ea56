import { setImmediate as nextTurn } from 'node:timers/promises';
import { invalidField, InvalidInputError } from '#platform/pure';
import { MESSAGE_LIMITS } from '../domain/message.js';
import { parseMessageBytes, sizeErrors, tooLarge } from '../domain/parse-message-bytes.js';
import type { MessageContext, Validation } from '../domain/validate-message.js';
import { readMessage } from '../envelopes/read-message.js';
import { splitJson, type Steps } from '../json/split-json.js';

const { messageBytes, requestMessages } = MESSAGE_LIMITS;
/** How long one request may keep the event loop before others get it. */
const SLICE_MS = 5;
/** Outgoing bodies can be several times the size of the request (`9e15` has 16 digits), so they are held in parts. */
const PART_CHARACTERS = 2 * 1024 * 1024;
/** Blank space, and the bytes of a byte order mark. */
const BEFORE_VALUE = new Set(Buffer.from(' \t\r\n\ufeff'));

/** Whether the body is no array and small enough to parse at once, as nearly every request is. */
export function isOneSmallValue(bytes: Buffer): boolean {
  return bytes.length <= messageBytes && bytes.find((byte) => !BEFORE_VALUE.has(byte)) !== '['.charCodeAt(0);
}

/** No body is the same as `{}`. */
export function readOne(bytes: Buffer): unknown {
  if (bytes.length === 0) return {};
  const parsed = parseMessageBytes(bytes);
  if (!parsed.ok) throw new InvalidInputError(parsed.errors.map(({ message }) => ({ field: 'body', message })));
  return parsed.value;
}

/** Some of a request's messages: the bytes of each, and how it was judged. */
export type Part = { item: Buffer; validation: Validation }[];

export function readItem(item: Buffer, context: MessageContext): Validation {
  const errors = sizeErrors(item.length);
  return errors ? { ok: false, errors } : readMessage(JSON.parse(item.toString()), context).validation;
}

/**
 * Validates the messages of any other body one by one, and gives the results in order, nearly always in one part.
 * What refuses the request as a whole is thrown before the first part.
 */
export async function* readMany(bytes: Buffer, context: MessageContext): AsyncGenerator<Part> {
  const slices = new TimeSlices();
  const split = await slices.run(splitJson(bytes, requestMessages));
  if (split.kind === 'invalid') throw invalidField('body', split.problem);
  if (split.kind === 'single') throw invalidField('message', tooLarge(bytes.length, messageBytes));
  if (split.count > requestMessages) {
    throw invalidField('body', `has ${split.count} messages, where the limit is ${requestMessages} a request`);
  }

  let part: Part = [];
  let characters = 0;
  for (const item of split.items) {
    if (slices.isUsedUp) await slices.next();
    const validation = readItem(item, context);
    part.push({ item, validation });
    if (validation.ok) characters += validation.message.body.length;
    if (characters > PART_CHARACTERS) {
      yield part;
      [part, characters] = [[], 0];
    }
  }
  if (part.length > 0) yield part;
}

class TimeSlices {
  #endsAt = performance.now() + SLICE_MS;

  get isUsedUp(): boolean {
    return performance.now() > this.#endsAt;
  }

  async next(): Promise<void> {
    await nextTurn();
    this.#endsAt = performance.now() + SLICE_MS;
  }

  async run<Result>(steps: Steps<Result>): Promise<Result> {
    for (;;) {
      const step = steps.next();
      if (step.done) return step.value;
      if (this.isUsedUp) await this.next();
    }
  }
}
