import { expect, test } from 'vitest';
import { toConditions, toFilter } from './conditions.js';
import { suggestKind } from './kinds.js';

const types = new Map(Object.entries({ 'data.pages': 'integer', 'data.job_id': 'string', 'data.livemode': 'boolean' }));

test("a typed value takes its field's type", () => {
  const one = (field: string, value: string) => toFilter([{ field, test: '$eq', value }], types);
  expect(one('data.job_id', ' 007 ')).toEqual({ 'data.job_id': '007' });
  expect(one('data.job_id', '12')).toEqual({ 'data.job_id': '12' });
  expect(one('data.livemode', 'True')).toEqual({ 'data.livemode': true });
  expect(one('data.other', '12')).toEqual({ 'data.other': 12 });
  expect(one('data.other', '"12"')).toEqual({ 'data.other': '12' });
  expect(one('data.pages', '1,000')).toContain('is a number');
  expect(one('data.pages', '')).toContain('Fill in');
});

test('a saved filter becomes lines only if they mean the same', () => {
  for (const filter of [
    { 'data.pages': { $gt: 100 }, 'data.livemode': true, 'data.x': { $exists: false } },
    { $and: [{ 'data.x': { $ne: 'true' } }, { 'data.x': { $ne: '' } }] },
    { 'data.x': { $in: ['a', 1, null] } },
  ]) {
    expect(toFilter(toConditions(filter, types)!, types)).toEqual(filter);
  }
  for (const filter of [
    { $or: [{ event: 'a' }] },
    { 'data.x': { $in: ['a,b'] } },
    { 'data.x': ['a'] },
    { 'data.job_id': 1 },
  ]) {
    expect(toConditions(filter, types)).toBeNull();
  }
});

test.each([
  ['https://hooks.slack.com/services/T0/B0/x', { kind: 'slack', sure: true }],
  [' https://sqs.eu-west-1.amazonaws.com/1/q.fifo ', { kind: 'sqs', region: 'eu-west-1' }],
  ['https://my.bucket.s3.us-gov-east-1.amazonaws.com', { kind: 's3', region: 'us-gov-east-1' }],
  ['https://s3.amazonaws.com/bucket/', { kind: 's3', region: '' }],
  ['https://prod-1.westeurope.logic.azure.com:443/workflows/1/triggers', { kind: 'teams', sure: false }],
])('%s suggests its kind', (url, expected) => expect(suggestKind(url)).toMatchObject(expected));

test.each(['https://x.execute-api.eu-west-1.amazonaws.com/', 'https://example.com/hooks.slack.com/services/', 'hooks'])(
  '%s suggests nothing',
  (url) => expect(suggestKind(url)).toBeUndefined(),
);
