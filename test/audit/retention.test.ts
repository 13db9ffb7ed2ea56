import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { bodyOf, refusal, useService, type Service, type TestAccount } from '../api/service.js';
import { temporaryFolder, waitFor } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { rejectRecords } from './stored-text.js';

/** How many payloads and rejected records of the account are stored. */
async function stored({ server }: Service, { id }: TestAccount): Promise<number> {
  const text = `
    SELECT FROM bodies JOIN messages ON id = message_id WHERE account_id = $1
    UNION ALL SELECT FROM rejected_messages WHERE account_id = $1 AND raw IS NOT NULL`;
  return (await server.query(text, [id])).length;
}

async function fill(service: Service, accounts: TestAccount[]): Promise<void> {
  await rejectRecords(service.server, Object.fromEntries(accounts.map(({ id }) => [id, 'not JSON'])));
  for (const account of accounts) await account.publish();
}

describe.skipIf(lacks('postgres'))("an account's own retention", () => {
  describe('where the installation keeps payloads', () => {
    const service = useService({ RETRY_SCHEDULE: '1h' });

    test('erases those of that account alone, and what was still due once it is finished', async () => {
      const [usual, brief] = [await service.newAccount(), await service.newAccount()];
      await fill(service, [usual, brief]);
      await brief.publishMany(600);
      await brief.addEndpoint(500);
      const [due] = (await brief.publish()).delivery_ids;
      await bodyOf(200, service.api.put(brief.path, { payload_retention: '200ms' }));

      await waitFor(async () => (await stored(service, brief)) === 1);
      await bodyOf(202, service.api.post(`${brief.path}/deliveries/${due}/cancel`));
      await waitFor(async () => (await stored(service, brief)) === 0);
      expect(await stored(service, usual)).toBe(2);
      expect((await brief.events('type=PayloadsErased'))[0]).toMatchObject({ data: { reason: 'retention' } });
    });

    test('is set by admins only, stays when it is left out, and is an event', async () => {
      const account = await service.newAccount({ payload_retention: '30d' });
      const { key } = await service.newKey('account', account);
      const put = (body: object, options?: object) => service.api.put(account.path, body, options);

      await bodyOf(403, put({ name: 'Refused', payload_retention: null }, { key }));
      for (const payload_retention of ['30', '0d', '-1d', '', 'forever', 30]) {
        expect(Object.keys(await refusal(put({ payload_retention })))).toEqual(['payload_retention']);
      }
      expect(await bodyOf(200, put({}, { key }))).toMatchObject({ name: null, payload_retention: '30d' });
      await bodyOf(200, put({ payload_retention: '30d' }));
      expect(await bodyOf(200, put({ payload_retention: null }))).toMatchObject({ payload_retention: null });
      expect((await account.events('type=PayloadRetentionSet')).map(({ data }) => data)).toEqual([
        { payload_retention: '30d' },
        { payload_retention: null },
      ]);
    });
  });

  describe('where the installation erases payloads, and archives after 90 days', () => {
    const service = useService(async () => ({
      PAYLOAD_RETENTION: '200ms',
      ARCHIVE_AFTER: '90d',
      ARCHIVE_URL: pathToFileURL(temporaryFolder('archive')).href,
    }));

    test('keeps them for longer, until it is taken away', async () => {
      const longer = await service.newAccount({ payload_retention: '1h' });
      const [keep, usual] = [await service.newAccount({ payload_retention: 'keep' }), await service.newAccount()];
      await fill(service, [longer, keep, usual]);

      await waitFor(async () => (await stored(service, usual)) === 0);
      expect([await stored(service, longer), await stored(service, keep)]).toEqual([2, 2]);

      await bodyOf(200, service.api.put(longer.path, { payload_retention: null }));
      await waitFor(async () => (await stored(service, longer)) === 0);
      expect(await stored(service, keep)).toBe(2);
    });

    test('is not capped by ARCHIVE_AFTER', async () => {
      const { path } = await service.newAccount();
      expect((await bodyOf(200, service.api.put(path, { payload_retention: 'keep' }))).warnings).toBeUndefined();
    });
  });
});
