import { hash } from 'node:crypto';
import { brotliCompressSync, constants, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { readableBody } from './readable-body.js';

const keep = (body: Buffer, headers: Record<string, string>) =>
  readableBody(body, new Map(Object.entries(headers).map(([name, value]) => [name, [value]])));

const brotli = (bytes: Buffer) => brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 2 } });
const CODINGS: [string, (bytes: Buffer) => Buffer][] = [
  ['gzip', gzipSync],
  ['X-Gzip', gzipSync],
  ['deflate', deflateSync],
  ['deflate', deflateRawSync],
  ['br', brotli],
  ['br, gzip', (bytes) => gzipSync(brotli(bytes))],
];

it.each(CODINGS)('decompresses %s: whole, cut short, or far larger than is kept', async (coding, compress) => {
  const headers = { 'content-encoding': coding };
  expect(String(await keep(compress(Buffer.from('Größe')), headers))).toBe('Größe');
  const long = Buffer.from(Array.from({ length: 1000 }, (_, index) => hash('sha256', String(index))).join());
  expect(await keep(compress(long).subarray(0, 4096), headers)).toEqual(long.subarray(0, 4096));
  expect(await keep(compress(Buffer.alloc(4_000_000, 'a')), headers)).toEqual(Buffer.alloc(4096, 'a'));
});

it.each([
  ['ISO-8859-1', [0x47, 0xf6, 0xdf], 'Göß'],
  ['"windows-1252"', [0x80], '€'],
  ['Shift_JIS', [0x93, 0xfa, 0x96], '日'],
  ['utf-16', [0xff, 0xfe, 0xe9, 0x00], 'é'],
])('turns %s into UTF-8', async (charset, bytes, text) => {
  expect(String(await keep(Buffer.from(bytes), { 'content-type': `text/html; charset=${charset}` }))).toBe(text);
});

it('keeps whole characters within 4 KiB when the text grows in UTF-8', async () => {
  const kept = await keep(Buffer.alloc(4096, 0x80), { 'content-type': 'text/plain;charset=windows-1252' });
  expect(String(kept)).toBe('€'.repeat(1365));
});

it.each<Record<string, string>>([
  {},
  { 'content-type': 'text/plain; charset=utf-8' },
  { 'content-type': 'text/plain; charset=unheard-of' },
  { 'content-encoding': 'unheard-of' },
  { 'content-encoding': 'gzip' },
])('keeps the bytes as they came with %j', async (headers) => {
  const body = Buffer.from([0x6f, 0x6b, 0x00, 0xff]);
  expect(await keep(body, headers)).toEqual(body);
});
