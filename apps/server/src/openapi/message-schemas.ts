import { getSchemaPath, type ExamplesObject, type SchemaObject } from '@nestjs/swagger';
import { BUILT_IN_TYPES, type Catalogue, type EventType } from '#event-types';
import { ACCOUNT_ID, PRINTABLE_TEXT, TIMESTAMP } from './patterns.js';

const EXAMPLE_TIME = '2026-03-02T09:15:40Z';

/** The stem of a type's schemas' names, such as `JobCompleted`. No two types have the same. */
export function stemOf({ name }: EventType): string {
  return name.replace(/(?:^|\.)(.)/g, (_, first: string) => first.toUpperCase());
}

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

/** What a message must have to be taken. A job's `batch_id` may be of any type, but as text it must be a good id. */
function newDataSchema(type: EventType): SchemaObject {
  const { name, enforce } = type;
  const isBuiltIn = BUILT_IN_TYPES.includes(name);
  const ids = [name.startsWith('batch.') ? 'batch_id' : [], name === 'batch.completed' ? [] : 'job_id'].flat();
  const required = isBuiltIn ? ids : [];
  const badBatchId = { required: ['batch_id'], properties: { batch_id: { type: 'string', not: ID_TEXT } } };
  return {
    type: 'object',
    description: `It should fit \`${stemOf(type)}Data\`, and passes through untouched.`,
    required,
    properties: Object.fromEntries(required.map((id) => [id, { type: 'string', minLength: 1, ...ID_TEXT }])),
    additionalProperties: true,
    not: { anyOf: [HOLDS_UNSAFE_NUMBER, badBatchId] },
    ...(enforce && { allOf: [{ $ref: getSchemaPath(`${stemOf(type)}Data`) }] }),
  };
}

/** The type's own schema, with its references leading to where it stands in the document. */
function dataSchema(type: EventType): SchemaObject {
  const moved = (name: string, value: unknown): unknown =>
    name === '$ref' && typeof value === 'string' ? getSchemaPath(`${stemOf(type)}Data`) + value.slice(1) : value;
  const text = JSON.stringify({ ...type.schema, $schema: undefined, $id: undefined }, moved);
  const open = !type.schema || !('unevaluatedProperties' in type.schema || '$ref' in type.schema);
  return { type: 'object', ...(open && { additionalProperties: true }), ...(JSON.parse(text) as SchemaObject) };
}

function payloadSchema(type: EventType): SchemaObject {
  const { name: event, description, example } = type;
  return {
    type: 'object',
    description,
    required: ['event', 'timestamp', 'data'],
    properties: {
      event: { type: 'string', enum: [event] },
      timestamp: { type: 'string', format: 'date-time', description: 'When it happened, in UTC, to the second.' },
      data: { $ref: getSchemaPath(`${stemOf(type)}Data`) },
    },
    examples: [{ event, timestamp: EXAMPLE_TIME, data: example }],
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
      description:
        'An idempotency key. Without one, `batch_id` and `job_id` tell repeats apart, and a message needs one of the three.',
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

function messageSchema(type: EventType): SchemaObject {
  const properties = { event: { type: 'string', enum: [type.name] }, data: newDataSchema(type) };
  return {
    description: type.description,
    allOf: [{ $ref: getSchemaPath('MessageEnvelope') }, { type: 'object', required: ['event', 'data'], properties }],
    examples: [exampleMessage(type)],
  };
}

function exampleMessage({ name: event, example: data, built_in }: EventType): object {
  return { event, account_id: 'acct_42', ...(!built_in && { id: 'evt_1' }), timestamp: EXAMPLE_TIME, data };
}

function oneOf(types: readonly EventType[], suffix: string, description: string): SchemaObject {
  return { description, oneOf: types.map((type) => ({ $ref: getSchemaPath(stemOf(type) + suffix) })) };
}

const publishableIn = ({ all }: Catalogue): EventType[] => all.filter(({ publishable }) => publishable);

export function messageExamples(catalogue: Catalogue): ExamplesObject {
  return Object.fromEntries(
    publishableIn(catalogue).map((type) => [type.name, { summary: type.description, value: exampleMessage(type) }]),
  );
}

/** Messages in and payloads out. They have no classes, because `data` has to pass through untouched. */
export function messageSchemas(catalogue: Catalogue): Record<string, SchemaObject> {
  const schemas: Record<string, SchemaObject> = {
    NewMessage: oneOf(
      publishableIn(catalogue),
      'Message',
      'What a conversion service publishes: the value of a Kafka record, or the body of `POST /v1/messages`. ' +
        'On a Kafka topic whose name ends in a type, `event` may be left out, and with `KAFKA_ACCOUNT_FROM` so may ' +
        "`account_id`. It may come as a `CloudEvent`, in Kafka Connect's envelope or in Schema Registry framing. " +
        'A message may have 256 KiB, its outgoing body 100 KiB, and any of its fields 32 levels of nesting.',
    ),
    MessageEnvelope: structuredClone(ENVELOPE),
    HoldsUnsafeNumber: holdsUnsafeNumber(),
    WebhookPayload: oneOf(catalogue.all, 'Payload', 'The body of a request to a customer.'),
  };
  for (const type of catalogue.all) {
    if (type.publishable) schemas[`${stemOf(type)}Message`] = messageSchema(type);
    schemas[`${stemOf(type)}Payload`] = payloadSchema(type);
    schemas[`${stemOf(type)}Data`] = dataSchema(type);
  }
  return schemas;
}
