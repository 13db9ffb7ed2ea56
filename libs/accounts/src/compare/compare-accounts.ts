import { accountStream } from '../accounts/account-rows.js';
import type { AccountEntity } from '../accounts/account.entity.js';
import { evolveAccount, type AccountState } from '../accounts/evolve-account.js';
import type { AccountEvent } from '../events.js';
import { publicKeyDigest } from '../public-key/signing-keys.js';
import { A_SECRET, foldedDifferences, SECRET_SUMMARIES } from './compare-folded.js';
import { toldName, type SettingsTable } from './settings-table.js';

const SUMMARIES = {
  ...SECRET_SUMMARIES,
  signing_key: publicKeyDigest,
  previous_signing_key: publicKeyDigest,
  alert_emails: (json: string) => (JSON.parse(json) as string[]).length,
};

export const accountsTable: SettingsTable<AccountEntity, AccountEvent> = {
  table: 'accounts',
  columns: '*',
  firstEvents: ['AccountCreated'],
  streamOf: accountStream,
  idOf: (stream) => /^acct:(.+)$/s.exec(stream)?.[1] ?? null,

  differences(events, stored, around) {
    if (!stored) return ['is missing'];
    // `AccountCreated` sets every column that events tell, so the others compare as equal.
    let folded: AccountState = { ...stored, version: 0 };
    for (const event of events) {
      const { data } = event;
      folded = evolveAccount(folded, event, {
        secret: A_SECRET,
        name:
          event.type === 'AccountCreated' || event.type === 'AccountRenamed'
            ? toldName(event.data, stored, around)
            : null,
        alert_emails: ('count' in data && data.count) || null,
        signing_key: 'public_key_sha256' in data ? data.public_key_sha256 : null,
      });
    }
    return foldedDifferences(folded, stored, events, SUMMARIES, around.cipher);
  },
};
