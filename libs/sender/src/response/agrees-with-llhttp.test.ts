import { type IncomingMessage, request } from 'node:http';
import type { Socket } from 'node:net';
import { Duplex } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ResponseReader } from './response-reader.js';

interface Reading {
  statusCode: number | null;
  headers: Record<string, readonly string[] | undefined>;
  body: string;
  /** The response was seen to end before its connection did. */
  ended: boolean;
}

/** Node's HTTP client, which is the public way to llhttp, reading from a stream in place of a socket. */
async function byLlhttp(pieces: Buffer[]): Promise<Reading> {
  const stream = new Duplex({ read() {}, write: (_chunk, _encoding, done) => done() });
  let response: IncomingMessage | undefined;
  let body = '';
  let failure: unknown;
  request({ method: 'POST', createConnection: () => stream as Socket }, (incoming) => {
    response = incoming.on('data', (part: Buffer) => (body += part.toString('latin1'))).on('error', () => {});
  })
    .on('error', (error) => (failure = error))
    .end();
  await nextTurn();
  for (const piece of pieces) stream.push(piece);
  await nextTurn();
  expect(failure).toBeUndefined();
  const headers = { ...response?.headersDistinct };
  const reading = { statusCode: response?.statusCode ?? null, headers, body, ended: response?.complete ?? false };
  stream.destroy();
  return reading;
}

function byOurReader(pieces: Buffer[]): Reading {
  const reader = new ResponseReader();
  for (const piece of pieces) reader.read(piece);
  const { statusCode, headers, body, done } = reader;
  return { statusCode, headers: Object.fromEntries(headers), body: body?.toString('latin1') ?? '', ended: done };
}

const matching = (pattern: RegExp) => fc.stringMatching(pattern, { size: 'small' });
const byteIn = (min: number, max: number) => fc.integer({ min, max }).map((code) => String.fromCharCode(code));
/** RFC 9110 allows any byte above ASCII in a header's value. 0xa0 is one, though it is white space to JavaScript. */
const text = fc.string({ unit: fc.oneof(byteIn(0x20, 0x7e), byteIn(0x80, 0xff), fc.constantFrom('\t', '\xa0', ':')) });
const field = fc
  .tuple(matching(/^[xX]-[a-cA-C!#$%&'*+.^_`|~]{0,2}$/), text)
  .map(([name, value]) => `${name}:${value}\r\n`);
const fields = fc.array(field, { maxLength: 3 }).map((lines) => lines.join(''));
const bytes = fc.string({ unit: fc.oneof(byteIn(0, 255), fc.constantFrom('\r\n', '0\r\n\r\n', 'HTTP/1.1 500 ')) });
const anyCase = (name: string) => fc.mixedCase(fc.constant(name));

const chunk = fc
  .tuple(
    bytes.filter(Boolean),
    matching(/^0{0,14}$/),
    fc.boolean(),
    matching(/^(;[a-z]{1,3}(=([a-z]{1,3}|"[a-z; ]{0,3}"))?){0,2}$/),
  )
  .map(([data, zeros, upper, extensions]) => {
    const size = data.length.toString(16);
    return `${zeros}${upper ? size.toUpperCase() : size}${extensions}\r\n${data}\r\n`;
  });

/** The end of a head and what follows it, in each of the three ways in which a body can end. */
const sized = fc
  .tuple(anyCase('content-length'), matching(/^[ \t]{0,2}0{0,17}$/), bytes)
  .map(([name, padding, body]) => `${name}:${padding}${body.length}\r\n\r\n${body}`);
const untilClose = bytes.map((body) => `\r\n${body}`);
const chunked = fc
  .tuple(
    anyCase('transfer-encoding: '),
    fc.constantFrom('', 'gzip, '),
    anyCase('chunked'),
    fc.array(chunk, { maxLength: 3 }),
    fields,
  )
  .map(
    ([name, coding, last, chunks, trailers]) => `${name}${coding}${last}\r\n\r\n${chunks.join('')}0\r\n${trailers}\r\n`,
  );

const head = (version: string, status: fc.Arbitrary<number>) =>
  fc.tuple(status, text, fields).map(([code, reason, lines]) => `HTTP/${version} ${code} ${reason}\r\n${lines}`);
const joined = (...parts: fc.Arbitrary<string>[]) => fc.tuple(...parts).map((all) => all.join(''));
const withBody = fc.integer({ min: 200, max: 599 }).filter((code) => code !== 204 && code !== 304);
const interim = joined(head('1.1', fc.constantFrom(100, 102, 103, 199)), fc.constant('\r\n'));
const answer = joined(
  fc.array(interim, { maxLength: 2 }).map((all) => all.join('')),
  fc.oneof(
    joined(head('1.1', withBody), sized),
    joined(head('1.1', withBody), chunked),
    joined(head('1.1', withBody), untilClose),
    joined(head('1.0', withBody), fc.oneof(sized, untilClose)),
    joined(head('1.1', fc.constantFrom(204, 304)), fc.constant('\r\n')),
    joined(head('1.1', fc.constant(304)), fc.constant('Content-Length: 12\r\n\r\n')),
  ),
).map((whole) => Buffer.from(whole, 'latin1'));

it('reads every well-formed answer as llhttp does, at whichever byte it is split in two', () =>
  fc.assert(
    fc.asyncProperty(answer, async (whole) => {
      const expected = await byLlhttp([whole]);
      expect(expected.statusCode).toBeGreaterThanOrEqual(200);
      const readings = new Map<string, Reading>();
      for (let at = 0; at < whole.length; at++) {
        const reading = byOurReader([whole.subarray(0, at), whole.subarray(at)]);
        readings.set(JSON.stringify(reading), reading);
      }
      expect([...readings.values()]).toEqual([expected]);
    }),
    { seed: 26, numRuns: 300 },
  ));

it('agrees with llhttp on every well-formed answer that breaks off, at whichever byte', () =>
  fc.assert(
    fc.asyncProperty(answer, async (whole) => {
      const { statusCode } = await byLlhttp([whole]);
      const starts = Array.from({ length: whole.length - 1 }, (_, index) => [whole.subarray(0, index + 1)]);
      for (const [index, theirs] of (await Promise.all(starts.map(byLlhttp))).entries()) {
        const ours = byOurReader(starts[index]);
        // The one difference, and the reason for our reader: it knows the status before the head has ended.
        const isEarly = theirs.statusCode === null && ours.statusCode === statusCode;
        expect(ours).toEqual(isEarly ? { ...theirs, statusCode, headers: ours.headers } : theirs);
      }
    }),
    { seed: 26, numRuns: 40 },
  ));
