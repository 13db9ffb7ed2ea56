import type { Definition, EventType, JsonObject } from './event-type.js';

type Described = Pick<Definition, 'description' | 'schema' | 'example'>;

const text = (description: string): JsonObject => ({ type: 'string', description });
const count = (description: string): JsonObject => ({ type: 'integer', minimum: 0, description });
const object = (required: string[], properties: JsonObject): JsonObject => ({ type: 'object', required, properties });
const orNull = (fields: Record<string, JsonObject>): JsonObject =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, { ...field, type: [field.type, 'null'] }]));

const JOB = { job_id: text('The conversion.') };
const BATCH = { batch_id: text('The batch.') };
const STATUS = { status: text('`completed` or `failed`.') };
const ERROR = { error: text('Why the conversion failed.') };
const RESULT = {
  download_url: text('Where to fetch the PDF.'),
  pages: count('How many pages it has.'),
  size_bytes: count('How large it is.'),
  conversion_ms: { type: 'number', minimum: 0, description: 'How long the conversion took.' },
};

const [job_id, batch_id] = ['job_7c1e5b90d2f4', 'batch_3fa8c2d1'];
const CONVERTED = {
  status: 'completed',
  download_url: `https://api.pdfrelay.com/v1/jobs/${job_id}/download`,
  pages: 3,
  size_bytes: 45_678,
  conversion_ms: 1250,
};

const CONVERSION_TYPES: Record<string, Described> = {
  'job.completed': {
    description: 'A conversion finished, and its file is ready.',
    schema: object(['job_id'], { ...JOB, ...STATUS, ...RESULT }),
    example: { job_id, ...CONVERTED },
  },
  'job.failed': {
    description: 'A conversion could not be done.',
    schema: object(['job_id'], { ...JOB, ...STATUS, ...ERROR }),
    example: { job_id, status: 'failed', error: 'This is a test: no conversion failed.' },
  },
  'batch.completed': {
    description: 'Every item of a batch has finished.',
    schema: object(['batch_id'], {
      ...BATCH,
      status: text('`completed`, or `incomplete` if items are missing.'),
      total_items: count('How many items the batch has.'),
      completed_items: count('How many were converted.'),
      failed_items: count('How many failed.'),
      missing_items: count('How many were never reported. Left out if none.'),
    }),
    example: { batch_id, status: 'completed', total_items: 3, completed_items: 2, failed_items: 1 },
  },
  'batch.item.completed': {
    description: 'One for each item of a batch, which can be a great many.',
    // A failed item has no result, and a converted one no error.
    schema: object(['batch_id', 'job_id'], { ...BATCH, ...JOB, ...orNull({ ...STATUS, ...RESULT, ...ERROR }) }),
    example: { batch_id, job_id, ...CONVERTED },
  },
};

const DESTINATION = {
  account_id: text('The account.'),
  ...orNull({ endpoint_id: text('The endpoint, or `null` for a `webhook_url`.') }),
  origin: text("The scheme, host and port of the destination's URL."),
  occurred_at: text('When the change was noticed, in ISO 8601.'),
  failing_since: text('When the failures began, in ISO 8601.'),
};
const FAILING = {
  account_id: 'acct_42',
  endpoint_id: null,
  origin: 'https://hooks.example.com',
  occurred_at: '2026-03-02T09:15:40.000Z',
  failing_since: '2026-03-02T09:00:38.000Z',
};

/** What the service itself tells an account. An endpoint can list these, but nobody can publish or change them. */
const SERVICE_TYPES: Record<string, Described> = {
  'destination.failing': {
    description: 'Another endpoint of the account, or a server that its jobs name, has been failing for a while.',
    schema: object(['account_id', 'endpoint_id', 'origin', 'occurred_at'], {
      ...DESTINATION,
      last_error: text('The kind of the last failure, such as `timeout`.'),
      ...orNull({ last_status_code: count('The last HTTP status, if there was an answer.') }),
      waiting: count('How many deliveries wait for it.'),
    }),
    example: { ...FAILING, last_error: 'http_status', last_status_code: 503, waiting: 12 },
  },
  'destination.recovered': {
    description: 'A destination that was failing has taken a delivery.',
    schema: object(['account_id', 'endpoint_id', 'origin', 'occurred_at'], {
      ...DESTINATION,
      delivery_id: text('The delivery that succeeded.'),
    }),
    example: { ...FAILING, delivery_id: `dlv_${'0'.repeat(32)}` },
  },
};

export const SERVICE_PREFIX = 'destination.';

/** The types that have rules for jobs and batches, and the only ones that an endpoint with no list gets. */
export const BUILT_IN_TYPES: readonly string[] = Object.keys(CONVERSION_TYPES);

/** Every installation has these, as they are until an admin changes them. */
export const FIRST_TYPES: readonly EventType[] = Object.entries({ ...CONVERSION_TYPES, ...SERVICE_TYPES }).map(
  ([name, described]) => ({
    name,
    ...described,
    enforce: false,
    deprecated: false,
    version: 1,
    built_in: true,
    publishable: name in CONVERSION_TYPES,
  }),
);

export function firstVersionOf(name: string): EventType | undefined {
  return FIRST_TYPES.find((type) => type.name === name);
}
