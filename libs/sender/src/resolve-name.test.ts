import { createSocket, type Socket } from 'node:dgram';
import { Resolver } from 'node:dns/promises';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { NameResolver } from './resolve-name.js';

const A = 1;
const LOOPBACK = { v4: [127, 0, 0, 1], v6: [...Array<number>(15).fill(0), 1] };

/** A name server whose behaviour is spelled out in the name that it is asked about. */
function answer(query: Buffer): Buffer | null {
  const questionEnd = query.indexOf(0, 12) + 5;
  const name = query.toString('latin1', 12, questionEnd).toLowerCase();
  const type = query.readUInt16BE(questionEnd - 4);
  if (name.includes('silent') || (name.includes('deaf6') && type !== A)) return null;

  const missing = name.includes('missing');
  const address = type === A ? LOOPBACK.v4 : LOOPBACK.v6;
  const records = missing || (name.includes('only6') && type === A) ? 0 : 1;
  return Buffer.from([
    ...query.subarray(0, 2),
    ...[0x81, missing ? 0x83 : 0x80, 0, 1, 0, records, 0, 0, 0, 0],
    ...query.subarray(12, questionEnd),
    ...(records === 0 ? [] : [0xc0, 12, 0, type, 0, 1, 0, 0, 0, 0, 0, address.length, ...address]),
  ]);
}

describe('resolving a host name', () => {
  let nameServer: Socket;
  let resolver: NameResolver;
  let directory: string;
  let questions: number;
  const found = async (name: string) => (await resolver.lookup(name)).found;

  beforeEach(async () => {
    questions = 0;
    nameServer = createSocket('udp4', (query, from) => {
      questions++;
      const reply = answer(query);
      if (reply !== null) nameServer.send(reply, from.port, from.address);
    });
    await once(nameServer.bind(0, '127.0.0.1'), 'listening');
    directory = await mkdtemp(join(tmpdir(), 'pdfrelay-hosts-'));
    await writeFile(join(directory, 'hosts'), '# 127.0.0.8 listed.test\n127.0.0.9\tother Listed.test # both.test\n');
    const dns = new Resolver({ timeout: 60_000, tries: 1 });
    dns.setServers([`127.0.0.1:${nameServer.address().port}`]);
    resolver = new NameResolver(dns, join(directory, 'hosts'));
  });

  afterEach(async () => {
    resolver.close();
    nameServer.close();
    await rm(directory, { recursive: true });
  });

  it('gives IPv4 first, and IPv6 when there is nothing else', async () => {
    expect((await found('both.test'))[0]).toBe('127.0.0.1');
    expect(await found('only6.test')).toEqual(['::1']);
  });

  it('does not wait for a name server that ignores IPv6', async () => {
    expect(await found('deaf6.test')).toEqual(['127.0.0.1']);
  });

  it('answers for one name while fifty others hang', async () => {
    let settled = 0;
    for (let index = 0; index < 50; index++) resolver.lookup(`silent${index}.test`).catch(() => settled++);
    await expect.poll(() => questions, { timeout: 10_000 }).toBeGreaterThanOrEqual(100);
    expect(await found('both.test')).toContain('127.0.0.1');
    expect(settled).toBe(0);
  });

  it('asks once for a burst of lookups', async () => {
    await Promise.all(Array.from({ length: 20 }, () => resolver.lookup('only6.test')));
    expect(questions).toBe(2);
  });

  it('does not remember a failure', async () => {
    await expect(resolver.lookup('missing.test')).rejects.toMatchObject({ code: 'ENOTFOUND' });
    await expect(resolver.lookup('missing.test')).rejects.toMatchObject({ code: 'ENOTFOUND' });
    expect(questions).toBe(4);
  });

  it('answers from the hosts file, and for localhost, without asking', async () => {
    expect(await found('listed.test')).toEqual(['127.0.0.9']);
    expect(await found('app.localhost')).toEqual(['127.0.0.1', '::1']);
    expect(questions).toBe(0);
  });
});
