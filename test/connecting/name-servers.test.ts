import { createSocket } from 'node:dgram';
import { Resolver } from 'node:dns/promises';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished } from 'vitest';
import { AddressPolicy, type SenderOptions } from '#sender';
import { bareSender, receiverForTest } from '../sending/bare-sender.js';

type Answer = 'address' | 'none' | 'missing' | 'failure' | 'silence';
const CODES = { address: 0, none: 0, failure: 2, missing: 3 };
const LOOPBACK = { 4: [127, 0, 0, 1], 6: [...Array<number>(15).fill(0), 1] };

/** A sender whose resolver is a name server on loopback. The only addresses that it gives are loopback's. */
async function senderAsking(
  script: (name: string, family: 4 | 6) => Answer | Promise<Answer>,
  options: Partial<SenderOptions> = {},
) {
  const server = createSocket('udp4', async (query, from) => {
    const end = query.indexOf(0, 12) + 5;
    const type = query.readUInt16BE(end - 4);
    const family = type === 1 ? 4 : 6;
    const answer = await script(query.toString('latin1', 12, end).toLowerCase(), family);
    if (answer === 'silence') return;
    const record = [0xc0, 12, 0, type, 0, 1, 0, 0, 0, 0, 0, LOOPBACK[family].length, ...LOOPBACK[family]];
    const head = [
      ...query.subarray(0, 2),
      0x81,
      0x80 | CODES[answer],
      0,
      1,
      0,
      Number(answer === 'address'),
      0,
      0,
      0,
      0,
    ];
    server.send(
      Buffer.from([...head, ...query.subarray(12, end), ...(answer === 'address' ? record : [])]),
      from.port,
      from.address,
    );
  });
  await once(server.bind(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const dns = new Resolver({ timeout: 1000, tries: 1 });
  dns.setServers([`127.0.0.1:${server.address().port}`]);
  return bareSender({ lookup: undefined, dns, ...options });
}

describe("an address that comes long after the other family's", () => {
  const lateFor = (late: 4 | 6) => (_name: string, family: 4 | 6) =>
    sleep(family === late ? 120 : 0, 'address' as const);
  const only = (network: string) => ({ policy: new AddressPolicy({ allowedNetworks: [network], allowHttp: false }) });

  it.each([
    [6, '::1', {}],
    [4, '127.0.0.1', {}],
    [6, '::1', only('::1/128')],
  ] as const)('joins the race: IPv%i', async (late, host, options) => {
    const receiver = await receiverForTest(200, { host });
    const { send } = await senderAsking(lateFor(late), options);
    expect(await send(`http://customer.test:${receiver.port}/`)).toMatchObject({ statusCode: 200 });
  });

  it('must pass the address guard too', async () => {
    const receiver = await receiverForTest(200, { host: '::1' });
    const { send } = await senderAsking(lateFor(6), only('127.0.0.0/8'));
    expect(await send(`http://customer.test:${receiver.port}/`)).toMatchObject({ error: 'connection_refused' });
  });
});

describe('a name that does not resolve', () => {
  it.each(['failure', 'silence', 'missing', 'none'] as const)(
    "is the receiver's failure when only it gets %s",
    async (answer) => {
      const { send } = await senderAsking((name) => (name.includes('customer') ? answer : 'missing'));
      const result = await send('http://customer.test/');
      expect([result.error, result.ownFault]).toEqual(['dns', undefined]);
    },
  );

  it.each([
    ['failure', 60_000],
    ['silence', 60_000],
    ['silence', 100],
  ] as const)('is our fault when every name gets %s, with a deadline of %i ms', async (answer, timeoutMs) => {
    const { send } = await senderAsking(() => answer, { timeoutMs });
    expect(await send('http://customer.test/')).toMatchObject({ ownFault: { part: 'dns', interrupted: false } });
  });
});
