import { getSchemaPath, type ExamplesObject, type SchemaObject } from '@nestjs/swagger';
import { EVENT_TYPES, type EventType } from '#accounts';
import { ACCOUNT_ID, PRINTABLE_TEXT, TIMESTAMP } from './patterns.js';

interface Kind {
  /** The stem of its schemas' names. */
  name: string;
  summary: string;
  ids: ('job_id' | 'batch_id')[];
  example: object;
}

const JOB_ID = 'job_7c1e5b90d2f4';
const BATCH_ID = 'batch_3fa8c2d1';
const EXAMPLE_TIME = '2026-03-02T09:15:40Z';
const RESULT = {
  status: 'completed',
  download_url: `https://api.pdfrelay.com/v1/jobs/${JOB_ID}/download`,
  pages: 12,
  size_bytes: 184_320,
  conversion_ms: 2140,
};

export const KINDS: Record<EventType, Kind> = {
  'job.completed': {
    name: 'JobCompleted',
    summary: 'A conversion finished',
    ids: ['job_id'],
    example: { job_id: JOB_ID, ...RESULT },
  },
  'job.failed': {
    name: 'JobFailed',
    summary: 'A conversion failed',
    ids: ['job_id'],
    example: { job_id: JOB_ID, status: 'failed', error: 'The page did not load within 60 seconds.' },
  },
  'batch.completed': {
    name: 'BatchCompleted',
    summary: 'A batch has ended',
    ids: ['batch_id'],
    example: { batch_id: BATCH_ID, status: 'completed', total_items: 20, completed_items: 19, failed_items: 1 },
  },
  'batch.item.completed': {
    name: 'BatchItemCompleted',
    summary: 'One item of a batch has finished (opt-in)',
    ids: ['batch_id', 'job_id'],
    example: { batch_id: BATCH_ID, job_id: JOB_ID, ...RESULT },
  },
};

const ID_TEXT = { maxLength: 256, pattern: PRINTABLE_TEXT };
const HOLDS_UNSAFE_NUMBER = { $ref: getSchemaPath('HoldsUnsafeNumber') };

function holdsUnsafeNumber(): SchemaObject {
  const inArray = { type: 'array', contains: HOLDS_UNSAFE_NUMBER };
  return {
    description: 'What `data` must not be: a value with a number anywhere in it that could reach the customer rounded.',
    anyOf: [
      { type: 'number', not: { minimum: Number.MIN_SAFE_INTEGER, maximum: Number.MAX_SAFE_INTEGER } },
      inArray,
      { type: 'object', not: { additionalProperties: { not: HOLDS_UNSAFE_NUMBER } } },
    ],
  };
}

/** A job's `batch_id` may be of any type, but as text it names a batch and must be a good id. */
function newDataSchema(kind: Kind): SchemaObject {
  const badBatchId = { required: ['batch_id'], properties: { batch_id: { type: 'string', not: ID_TEXT } } };
  return { ...dataSchema(kind), not: { anyOf: [HOLDS_UNSAFE_NUMBER, badBatchId] } };
}

function dataSchema({ ids }: Kind): SchemaObject {
  return {
    type: 'object',
    description: "Only the ids are checked. Every other field is the producer's, and passes through untouched.",
    required: ids,
    properties: Object.fromEntries(ids.map((id) => [id, { type: 'string', minLength: 1, ...ID_TEXT }])),
    additionalProperties: true,
  };
}

function payloadSchema(event: EventType): SchemaObject {
  return {
    type: 'object',
    description: `${KINDS[event].summary}.`,
    required: ['event', 'timestamp', 'data'],
    properties: {
      event: { type: 'string', enum: [event] },
      timestamp: { type: 'string', format: 'date-time', description: 'When it happened, in UTC, to the second.' },
      data: dataSchema(KINDS[event]),
    },
    examples: [{ event, timestamp: EXAMPLE_TIME, data: KINDS[event].example }],
  };
}

const ENVELOPE: SchemaObject = {
  type: 'object',
  description:
    'The fields that messages of every type share. Letter case and separators in their names do not matter, except for `id`. Unknown ones are ignored.',
  required: ['account_id'],
  properties: {
    account_id: {
      type: 'string',
      pattern: ACCOUNT_ID,
      description: 'An account that is new is created. `.` and `..` cannot be new ids.',
    },
    id: {
      type: 'string',
      nullable: true,
      minLength: 1,
      maxLength: 256,
      pattern: PRINTABLE_TEXT,
      description: 'An idempotency key. Without one, `batch_id` and `job_id` tell repeats apart.',
    },
    timestamp: {
      type: 'string',
      nullable: true,
      pattern: TIMESTAMP,
      description:
        'When it happened: ISO 8601 with a zone, from the year 2000. Left out, the time of the record or request.',
    },
    webhook_url: {
      type: 'string',
      nullable: true,
      description: "Send this message here instead of to the account's endpoints.",
    },
    item_events: {
      type: 'boolean',
      nullable: true,
      description: 'Opts this request in to, or out of, `batch.item.completed`.',
    },
    batch_size: {
      type: 'integer',
      nullable: true,
      minimum: 1,
      maximum: Number.MAX_SAFE_INTEGER,
      description: "On a batch's items: send `batch.completed` once this many have arrived.",
    },
  },
};

function messageSchema(event: EventType): SchemaObject {
  const properties = { event: { type: 'string', enum: [event] }, data: newDataSchema(KINDS[event]) };
  return {
    description: `${KINDS[event].summary}.`,
    allOf: [{ $ref: getSchemaPath('MessageEnvelope') }, { type: 'object', required: ['event', 'data'], properties }],
    examples: [exampleMessage(event)],
  };
}

function exampleMessage(event: EventType): object {
  return { event, account_id: 'acct_42', timestamp: EXAMPLE_TIME, data: KINDS[event].example };
}

function oneOfKinds(suffix: string, description: string): SchemaObject {
  return { description, oneOf: EVENT_TYPES.map((event) => ({ $ref: getSchemaPath(KINDS[event].name + suffix) })) };
}

export function messageExamples(): ExamplesObject {
  return Object.fromEntries(
    EVENT_TYPES.map((event) => [event, { summary: KINDS[event].summary, value: exampleMessage(event) }]),
  );
}

/** Messages in and payloads out. They have no classes, because `data` has to pass through untouched. */
export function messageSchemas(): Record<string, SchemaObject> {
  const schemas: Record<string, SchemaObject> = {
    NewMessage: oneOfKinds(
      'Message',
      'What a conversion service publishes: the value of a Kafka record, or the body of `POST /v1/messages`. ' +
        'On a Kafka topic whose name ends in a type, `event` may be left out, and with `KAFKA_ACCOUNT_FROM` so may ' +
        "`account_id`. It may come as a `CloudEvent`, in Kafka Connect's envelope or in Schema Registry framing. " +
        'A message may have 256 KiB, its outgoing body 100 KiB, and any of its fields 32 levels of nesting.',
    ),
    MessageEnvelope: structuredClone(ENVELOPE),
    HoldsUnsafeNumber: holdsUnsafeNumber(),
    WebhookPayload: oneOfKinds('Payload', 'The body of a request to a customer.'),
  };
  for (const event of EVENT_TYPES) {
    schemas[`${KINDS[event].name}Message`] = messageSchema(event);
    schemas[`${KINDS[event].name}Payload`] = payloadSchema(event);
  }
  return schemas;
}
