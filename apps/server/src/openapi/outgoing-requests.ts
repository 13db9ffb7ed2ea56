import { getSchemaPath, type ParameterObject, type PathItemObject } from '@nestjs/swagger';
import type { Catalogue, EventType } from '#event-types';
import { stemOf } from './message-schemas.js';

const HEADERS = {
  'X-PdfRelay-Signature': "HMAC-SHA256 of the body in lowercase hex, keyed with the account's whole secret.",
  'X-PdfRelay-Event': 'The event type.',
  'X-PdfRelay-Message': "The message's id.",
  'X-PdfRelay-Dedup-Key': 'The same for one message to one destination, whatever sends it: use it to drop repeats.',
  'X-PdfRelay-Attempt': "The attempt's number, from 1.",
  'webhook-id': "The delivery's id, the same on every attempt: use it to drop repeats.",
  'webhook-timestamp': "The attempt's time, in Unix seconds.",
  'webhook-signature': 'The Standard Webhooks signature; two of them, separated by a space, during a rotation.',
};

export function outgoingHeaders(): Record<string, ParameterObject> {
  return Object.fromEntries(
    Object.entries(HEADERS).map(([name, description]): [string, ParameterObject] => [
      name,
      { name, in: 'header', required: true, description, schema: { type: 'string' } },
    ]),
  );
}

function outgoingRequest(type: EventType): PathItemObject {
  const name = stemOf(type);
  return {
    post: {
      operationId: `on${name}`,
      summary: type.description,
      ...(type.deprecated && { deprecated: true }),
      parameters: Object.keys(HEADERS).map((header) => ({ $ref: `#/components/parameters/${header}` })),
      requestBody: {
        required: true,
        content: { 'application/json': { schema: { $ref: getSchemaPath(`${name}Payload`) } } },
      },
      responses: {
        '2XX': { description: 'Delivered. Answer first, and do the work afterwards.' },
        default: { description: 'Any other answer, a redirect too, is a failure, and is retried on the schedule.' },
      },
    },
  };
}

/** The document's `webhooks`: the requests that customers receive. */
export function outgoingRequests({ all }: Catalogue): Record<string, PathItemObject> {
  return Object.fromEntries(all.map((type) => [type.name, outgoingRequest(type)]));
}
