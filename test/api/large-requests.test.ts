import { describe, expect, test } from 'vitest';
import { lacks } from '../harness/needs.js';
import { bodyOf, useService } from './service.js';

const ROOM = 16 * 1024 * 1024 - 1024;
const fill = (piece: string, bytes = ROOM) => piece.repeat(Math.floor(bytes / piece.length));
const names = (count: number) => Array.from({ length: count }, (_, n) => `"${n.toString(36)}":1e99,`).join('');
const message = (data: string, job = 'job_1') =>
  `{"event":"job.completed","account_id":"acct_large","data":{${data}"job_id":"${job}"}}`;
const thousand = (data: string, request: number) =>
  `[${Array.from({ length: 1000 }, (_, n) => message(data, `job_${request}_${n}`)).join()}]`;

/** Each would take more than the whole heap as one tree, or as outgoing bodies held all at once. */
const SHAPES: [shape: string, body: (request: number) => string, answer: RegExp][] = [
  ['tiny elements', () => `[${fill('{},')}{}]`, /^400 .*where the limit is 1000/],
  ['brackets that never close', () => fill('['), /^400 .*not valid JSON/],
  ['one element of tiny ones', () => `[${message(`"a":[${fill('{},')}0],`)}]`, /^202 .*is too large: \d+ bytes/],
  [
    'elements of many names',
    () =>
      `[${Array(70)
        .fill(message(names(20_000)))
        .join()}]`,
    /^202 .*could arrive rounded/,
  ],
  ['1,000 elements of tiny ones', (n) => thousand(`"a":[${fill('{},', 16_000)}0],`, n), /^202 .*"skipped"/],
];

describe.skipIf(lacks('postgres'))('with a heap of 256 MB', () => {
  const service = useService({ ROLES: 'api', NODE_OPTIONS: '--max-old-space-size=256' });

  test('requests of the largest size are answered side by side, whatever their shape', async () => {
    await Promise.all(
      SHAPES.map(async ([shape, body, answer], request) => {
        const reply = await service.server.post('/v1/messages', body(request));
        expect(`${reply.status} ${JSON.stringify(reply.body)}`, shape).toMatch(answer);
      }),
    );
    await bodyOf(200, service.api.get('/health/ready'));
  });
});
