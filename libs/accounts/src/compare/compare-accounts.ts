import { difference, type Envelope } from '#event-store';
import { accountStream } from '../accounts/account-rows.js';
import type { AccountEvent } from '../events.js';
import { publicKeyDigest } from '../public-key/signing-keys.js';
import { A_SECRET, sealedDifferences } from './compare-sealed.js';
import { afterPause, afterResume, NEVER_PAUSED, type PauseColumns } from './fold-pause.js';
import {
  timeOfCommand,
  toldName,
  toldTime,
  unexpected,
  type SettingsTable,
  type Surroundings,
} from './settings-table.js';

interface PlainColumns extends PauseColumns {
  name: string | null;
  public_key_signatures: boolean;
  previous_expires_at: Date | null;
  payload_retention: string | null;
  closed_at: Date | null;
  erased_at: Date | null;
  version: number;
  created_at: Date;
  updated_at: Date;
}

const SUMMARIES = {
  secret: () => A_SECRET,
  previous_secret: () => A_SECRET,
  signing_key: publicKeyDigest,
  previous_signing_key: publicKeyDigest,
};

type SealedColumn = keyof typeof SUMMARIES;
type Row = PlainColumns & Record<SealedColumn, Buffer | null> & { id: string };
type Told = PlainColumns & Record<SealedColumn, string | null>;

const NO_OVERLAP = { previous_secret: null, previous_signing_key: null, previous_expires_at: null };

/** As a new account begins, and as closing leaves one. */
const BLANK = {
  ...NO_OVERLAP,
  ...NEVER_PAUSED,
  name: null,
  secret: A_SECRET,
  public_key_signatures: false,
  signing_key: null,
  payload_retention: null,
};

function changeBy(event: Envelope & AccountEvent, before: Told, stored: Row, around: Surroundings): Partial<Told> {
  switch (event.type) {
    case 'AccountRenamed':
      return { name: toldName(event.data, stored, around) };
    case 'SecretRotated': {
      const end = toldTime(event.data.previous_expires_at);
      const key = event.data.public_key_sha256;
      const keys = key && { signing_key: key, previous_signing_key: end && before.signing_key };
      return { previous_expires_at: end, previous_secret: end && A_SECRET, ...keys };
    }
    case 'SecretOverlapEnded':
      return NO_OVERLAP;
    case 'PublicKeySignaturesSet':
      return {
        public_key_signatures: event.data.enabled,
        signing_key: event.data.public_key_sha256 ?? before.signing_key,
      };
    case 'AccountPaused':
      return afterPause(event.data);
    case 'AccountResumed':
      return afterResume(event, before, stored);
    case 'PayloadRetentionSet':
      return { payload_retention: event.data.payload_retention };
    case 'AccountClosed':
      return { ...BLANK, closed_at: timeOfCommand(event, before.updated_at, stored.closed_at) };
    case 'AccountErased':
      return { erased_at: timeOfCommand(event, before.updated_at, stored.erased_at) };
    default:
      throw unexpected(event);
  }
}

export const accountsTable: SettingsTable<Row, AccountEvent> = {
  table: 'accounts',
  columns: '*',
  firstEvents: ['AccountCreated'],
  streamOf: accountStream,
  idOf: (stream) => /^acct:(.+)$/s.exec(stream)?.[1] ?? null,

  differences([created, ...later], stored, around) {
    if (created.type !== 'AccountCreated') throw unexpected(created);
    if (!stored) return ['is missing'];
    const told: Told = {
      ...BLANK,
      name: toldName(created.data, stored, around),
      closed_at: null,
      erased_at: null,
      version: 1,
      created_at: created.occurredAt,
      updated_at: created.occurredAt,
    };
    for (const event of later) {
      const position = { version: event.version, updated_at: event.occurredAt };
      Object.assign(told, changeBy(event, told, stored, around), position);
    }
    const { secret, previous_secret, signing_key, previous_signing_key, ...plain } = told;
    const sealed = { secret, previous_secret, signing_key, previous_signing_key };
    return [difference(plain, stored) ?? [], sealedDifferences(SUMMARIES, sealed, stored, around.cipher)].flat();
  },
};
