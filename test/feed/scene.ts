import { expect } from 'vitest';
import type { Customer, Reply, RequestOptions } from '../harness/index.js';

type Query = { after?: string; limit?: number; wait?: number };

export function getFeed(customer: Customer, query: Query = {}, options?: RequestOptions): Promise<Reply> {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : `${name}=${value}`));
  return customer.api.get(`${customer.path}/feed?${given.join('&')}`, options);
}

/** Follows the feed until a page is empty. */
export async function readToEnd(
  customer: Customer,
  { after, limit }: Query = {},
): Promise<{ messages: any[]; jobs: string[]; cursor: string }> {
  const messages = [];
  for (;;) {
    const { status, body } = await getFeed(customer, { after, limit });
    expect(status, JSON.stringify(body).slice(0, 500)).toBe(200);
    after = body.next_cursor;
    messages.push(...body.data);
    if (body.data.length === 0) return { messages, jobs: messages.map(({ data }) => data?.job_id), cursor: after! };
  }
}

export async function publish(customer: Customer, jobId: string, fields = {}, data = {}): Promise<any> {
  const { status, body } = await customer.api.post('/v1/messages', customer.job(jobId, fields, data));
  expect(status).toBe(202);
  return body;
}
