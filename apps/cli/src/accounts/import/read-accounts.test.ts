import { Readable } from 'node:stream';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { JsonSplitter } from '../../json-input/split-json.js';
import { readAccounts, type WantedAccount } from './read-accounts.js';
import { ImportReport } from './report.js';

const SECRET = 'QQQQQQQQQQQQQQQQQQQQ';
const URL = 'http://127.0.0.1:4000/hook';

async function read(input: string | object[]): Promise<{ accounts: WantedAccount[]; remarks: string[] }> {
  const text = typeof input === 'string' ? input : input.map((line) => JSON.stringify(line)).join('\n');
  const splitter = new JsonSplitter();
  const report = new ImportReport(false);
  const accounts = await readAccounts(Readable.from([splitter.push(Buffer.from(text)), splitter.end()]), report);
  return { accounts, remarks: report.remarks() };
}

describe('reading accounts to import', () => {
  it("joins an account's lines, and counts an endpoint that is repeated once", async () => {
    const { accounts, remarks } = await read([
      { account_id: 'a', endpoints: [{ url: URL, event_types: ['job.failed', 'job.completed'] }] },
      { id: 'a', secret: SECRET, name: null, endpoints: [{ url: `${URL}/2` }] },
      { account_id: 'a', endpoints: [{ url: ` ${URL}#x`, event_types: ['job.completed', 'job.failed'] }] },
    ]);
    expect(remarks).toEqual([]);
    expect(accounts).toMatchObject([
      { id: 'a', secret: { value: SECRET }, endpoints: [{ settings: { url: URL } }, { place: { line: 2 } }] },
    ]);
  });

  it('takes nothing of a line that contradicts an earlier one', async () => {
    const { accounts, remarks } = await read([
      { account_id: 'a', secret: SECRET, endpoints: [{ url: URL }] },
      { account_id: 'a', name: 'Second', secret: `${SECRET}2` },
      { account_id: 'a', endpoints: [{ url: `${URL}/2` }, { url: URL, rate_limit: 1 }] },
    ]);
    expect(remarks).toEqual([
      'line 2: a: secret: differs from the one on line 1',
      'line 3: a: endpoints[1]: has the URL and event types of endpoints[0] on line 1, but other settings',
    ]);
    expect(accounts).toMatchObject([{ places: [{ line: 1 }], endpoints: [{ settings: { url: URL } }] }]);
    expect(accounts[0].name).toBeUndefined();
  });

  it('holds an account back while the line that may have its secret is bad', async () => {
    const { accounts, remarks } = await read([
      { account_id: 'a', endpoints: [{ url: URL }] },
      { account_id: 'a', secret: SECRET, name: 7 },
    ]);
    expect(accounts).toEqual([]);
    expect(remarks[0]).toBe('line 1: a: left out until line 2, of the same account, is put right');
  });

  it.each([
    [{ secret: SECRET }, 'account_id: is required'],
    [{ account_id: '..' }, 'account_id: must be'],
    [{ account_id: 42 }, 'as a string'],
    [{ account_id: 'a', id: 'b' }, 'id: differs'],
    [{ account_id: 'a', name: 'a\0b' }, 'name: must not contain a NUL'],
    [{ account_id: 'a', secret: '' }, 'secret: must be 16'],
    [{ account_id: 'a', endpoints: [URL] }, 'endpoints[0]: must be an object'],
    [{ account_id: 'a', endpoints: [{ url: URL, events: [] }] }, 'endpoints[0].events: is not a known field'],
    [{ account_id: 'a', endpoints: [{ url: URL, event_types: ['job done'] }] }, 'endpoints[0].event_types: must be'],
    [{ account_id: 'a', endpoints: [{ url: URL, enabled: 'false' }] }, 'endpoints[0].enabled: must be'],
    [{ account_id: 'a', endpoints: [{ url: URL, headers: { Host: 'x' } }] }, 'endpoints[0].headers.Host: is reserved'],
    [{ account_id: 'a', endpoints: Array.from({ length: 51 }, (_, n) => ({ url: URL + n })) }, 'at most 50'],
  ])('refuses case %#, naming the field', async (line, cause) => {
    expect(await read([line])).toEqual({ accounts: [], remarks: [expect.stringContaining(cause)] });
  });

  it('quotes no part of a secret, password or token, however the line is damaged', async () => {
    const endpoints = [{ url: `http://user:${SECRET}@127.0.0.1/${SECRET}`, headers: { 'X-Token': SECRET } }];
    const line = JSON.stringify({ account_id: 'a', secret: SECRET, endpoints });
    const place = fc.nat(line.length);
    const damage = fc.constantFrom('', '"', "'", ',', ':', '{', '}', '[', '\\', '\n', '\t', '#');
    await fc.assert(
      fc.asyncProperty(place, fc.nat(4), damage, async (at, removed, inserted) => {
        const { remarks } = await read(line.slice(0, at) + inserted + line.slice(at + removed));
        expect(remarks.join()).not.toContain('QQ');
      }),
      { seed: 20250115, numRuns: 1500 },
    );
  });
});
