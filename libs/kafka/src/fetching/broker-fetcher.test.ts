import { createRequire } from 'node:module';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { compressFrameSync } from 'lz4-napi';
import { compressSync } from 'snappy';
import { expect, it } from 'vitest';
import type { FetchRequest } from '../kafkajs-repairs.js';
import { BrokerFetcher } from './broker-fetcher.js';

const encodeRecord = createRequire(import.meta.url)('kafkajs/src/protocol/recordBatch/record/v0');

/** A frame that asks for a window of 2 ** `windowLog` bytes, and whose blocks are stored as they are. */
function zstdFrame(content: Buffer, windowLog: number): Buffer {
  const parts: Buffer[] = [Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, (windowLog - 10) << 3])];
  for (let at = 0; at < content.length; at += 100_000) {
    const [header, block] = [Buffer.alloc(3), content.subarray(at, at + 100_000)];
    header.writeUIntLE((block.length << 3) | Number(at + block.length === content.length), 0, 3);
    parts.push(header, block);
  }
  return Buffer.concat(parts);
}

// Batches from the Java producer, in every codec, are in test/intake/kafka.test.ts.
const CODECS = {
  none: [0, (content: Buffer) => content],
  gzip: [1, (content: Buffer) => gzipSync(content, { level: 1 })],
  'snappy in one bare block': [2, (content: Buffer) => compressSync(content)],
  lz4: [3, (content: Buffer) => compressFrameSync(content)],
  zstd: [4, (content: Buffer) => zstdFrame(content, 21)],
  'zstd with the window of level 22': [4, (content: Buffer) => zstdFrame(content, 27)],
  'zstd in two frames': [
    4,
    (c: Buffer) => Buffer.concat([zstdFrame(c.subarray(0, 3), 21), zstdFrame(c.subarray(3), 21)]),
  ],
} as const;
type Codec = keyof typeof CODECS;

function batch(firstOffset: number, values: string[], codec: Codec = 'none') {
  const records = values.map((value, offsetDelta) => encodeRecord({ offsetDelta, value }).buffer);
  const [number, compress] = CODECS[codec];
  const [header, content] = [Buffer.alloc(61), compress(Buffer.concat(records))];
  header.writeBigInt64BE(BigInt(firstOffset));
  header.writeInt32BE(49 + content.length, 8);
  header[16] = 2;
  header.writeInt16BE(number, 21);
  header.writeInt32BE(values.length - 1, 23);
  header.writeInt32BE(values.length, 57);
  return { lastOffset: firstOffset + values.length - 1, bytes: Buffer.concat([header, content]) };
}

/** A broker with these partitions, and a reader that moves on as kafkajs does. */
function reader(logs: ReturnType<typeof batch>[][], throttleMs = 0) {
  const requests: FetchRequest[] = [];
  const fetcher = new BrokerFetcher(async (request) => {
    requests.push(request);
    const partitions = request.topics[0]!.partitions.map(({ partition, fetchOffset }) => {
      const whole = logs[partition]!.filter(({ lastOffset }) => lastOffset >= +fetchOffset).map(({ bytes }) => bytes);
      const cutOff = batch(1e9, ['cut off']).bytes.subarray(0, -1);
      return { partition, abortedTransactions: [], messages: Buffer.concat([...whole, cutOff]) };
    });
    return { clientSideThrottleTime: throttleMs, responses: throttleMs ? [] : [{ topicName: 't', partitions }] };
  });
  const offsets = logs.map(() => 0);
  const fetch = async (): Promise<string[]> => {
    const partitions = offsets.map((offset, partition) => ({ partition, fetchOffset: String(offset), maxBytes: 1 }));
    const { responses } = await fetcher.fetch({ maxBytes: 4 << 20, topics: [{ topic: 't', partitions }] });
    return responses.flatMap(({ partitions: [answer] }) => {
      offsets[answer!.partition] = Number(answer!.messages.at(-1)!.offset) + 1;
      return answer!.messages.map(({ value }: any) => String(value));
    });
  };
  return { fetcher, fetch, offsets, requests };
}

const LARGE = Array.from({ length: 200 }, (_, i) => String(i).padEnd(100_000, '.'));

it.each(Object.keys(CODECS) as Codec[])('hands on a large batch in portions, from one fetch: %s', async (codec) => {
  const { fetch, requests } = reader([[batch(0, LARGE, codec)]]);

  const portions = [await fetch(), await fetch(), await fetch()];

  expect(Math.max(...portions.map(({ length }) => length))).toBeLessThan(100);
  expect(portions.flat().join() === LARGE.join()).toBe(true);
  expect(requests).toHaveLength(1);
});

it('gives each record from the offset that is asked for, whatever the batches', async () => {
  const codec = fc.constantFrom(...(Object.keys(CODECS) as Codec[]));
  const values = fc.array(fc.string({ maxLength: 200, size: 'max' }), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(values, codec)), fc.nat(30), async (batches, from) => {
      const all: string[] = [];
      const { fetch, offsets } = reader([
        batches.map(([some, codec]) => batch(all.push(...some) - some.length, some, codec)),
      ]);
      offsets[0] = from;

      expect(await fetch()).toEqual(all.slice(from));
    }),
    { seed: 1 },
  );
});

it('drops what is left of a fetch when the partition is set to another offset', async () => {
  const { fetch, offsets } = reader([[batch(0, LARGE)]]);
  await fetch();

  offsets[0] = 3;

  expect(parseInt((await fetch())[0]!)).toBe(3);
});

it('reads up to a batch that cannot be decoded, names it, and goes on with the other partitions', async () => {
  const broken = batch(1, ['b'], 'gzip');
  broken.bytes.fill(0, 61);
  const { fetcher, fetch, requests } = reader([[batch(0, ['a']), broken, batch(2, ['c'])], [batch(0, ['other'])]]);

  expect([await fetch(), await fetch()]).toEqual([['a', 'other'], []]);
  expect(requests[1]?.topics).toMatchObject([{ partitions: [{ partition: 1 }] }]);
  expect([0, 1].map((partition) => fetcher.failureOf({ topic: 't', partition }))).toEqual([expect.any(String), null]);
});

it('returns to kafkajs without asking while the broker throttles, and then asks for less', async () => {
  const { fetcher, fetch, requests } = reader([[batch(0, ['a'])]], 200);

  await fetch();
  await fetch();
  expect([requests.length, fetcher.quota.isThrottled]).toEqual([1, true]);
  while (requests.length < 2) await fetch();

  expect(requests.map(({ maxBytes }) => maxBytes)).toEqual([4 << 20, 1 << 20]);
});
