import { getSchemaPath, type OpenAPIObject, type SchemaObject } from '@nestjs/swagger';
import type { Catalogue } from '#event-types';
import { MESSAGE_LIMITS } from '#messages';
import { ACCOUNT_ID, TIMESTAMP } from './patterns.js';

const cloudEvent = (types: readonly string[]): SchemaObject => ({
  type: 'object',
  description:
    'A message as a structured CloudEvent. In binary mode the body is `data`, as `application/json`, and each other ' +
    'attribute is a header: `ce-type` over HTTP, `ce_type` on Kafka.',
  required: ['specversion', 'type', 'source', 'id', 'accountid', 'data'],
  properties: {
    specversion: { type: 'string', description: 'Marks the value as a CloudEvent: `1.0`.' },
    type: {
      type: 'string',
      pattern: `(^|\\.)(${types.join('|').replaceAll('.', '\\.')})$`,
      description: 'The event type, after any dotted prefix.',
    },
    source: { type: 'string', minLength: 1, description: 'Together with `id`, it tells repeats apart.' },
    id: { type: 'string', minLength: 1, description: 'Together with `source`, it tells repeats apart.' },
    time: { type: 'string', pattern: TIMESTAMP, description: "As a message's `timestamp`." },
    accountid: { type: 'string', pattern: ACCOUNT_ID, description: "As a message's `account_id`." },
    webhookurl: { type: 'string', description: "As a message's `webhook_url`." },
    batchsize: { type: 'integer', minimum: 1, description: "As a message's `batch_size`." },
    itemevents: { type: 'boolean', description: "As a message's `item_events`." },
    data: { type: 'object', additionalProperties: true, description: "As a message's `data`, with its type's ids." },
  },
  examples: [
    {
      specversion: '1.0',
      type: 'com.pdfrelay.job.completed',
      source: '/converter',
      id: '9d1c7a52',
      accountid: 'acct_42',
      data: { job_id: 'job_7c1e5b90d2f4' },
    },
  ],
});

/** Nest gives every media type of a body the same schema, so those of CloudEvents are added to the finished document. */
export function addCloudEvents({ paths, components }: OpenAPIObject, { publishable }: Catalogue): void {
  const body = paths['/v1/messages']?.post?.requestBody;
  if (!body || '$ref' in body || !components?.schemas) return;
  const event = { $ref: getSchemaPath('CloudEvent') };
  components.schemas.CloudEvent = cloudEvent(publishable);
  body.content['application/cloudevents+json'] = { schema: event };
  body.content['application/cloudevents-batch+json'] = {
    schema: { type: 'array', items: event, maxItems: MESSAGE_LIMITS.requestMessages },
  };
}
