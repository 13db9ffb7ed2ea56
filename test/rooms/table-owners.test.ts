import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { STORED_DATA_FOLDER } from '../upgrade/dump.js';
import { readSources } from './sources.js';
import { checkTableOwners } from './table-owners.js';

/** Those that have run in the stored database of some release. */
function releasedMigrations(): string[] {
  const dumps = readdirSync(STORED_DATA_FOLDER).map((file) => readFileSync(join(STORED_DATA_FOLDER, file), 'utf8'));
  return [...dumps.join().matchAll(/^INSERT INTO public\.migrations .*'(\w+)'/gm)].map(([, name]) => name!);
}

/** These fill a new table from what an earlier format stored, wherever that is. They run once, on a known schema. */
const FILLING_MIGRATIONS = [
  'FinishOldClosings1799000000402',
  'CreateUndelivered1799000000300',
  'OwnCorrectedRecords1799000000401',
  'MarkOpenTestSends1799100000101',
  'OwnCorrectedRecords1799000000401',
];

const MOVED_TABLES = { api_keys: 'access', rejected_messages: 'rejected' };

it('names each table only in the lib that made it, has no SQL in the scheduler, and leaves data to event-store', () => {
  const { owners, offences } = checkTableOwners(
    readSources(),
    [...releasedMigrations(), ...FILLING_MIGRATIONS],
    MOVED_TABLES,
  );

  expect(Object.fromEntries(owners)).toMatchObject({
    events: 'event-store',
    api_keys: 'access',
    endpoints: 'accounts',
    open_deliveries: 'deliveries',
    erasures: 'erasure',
  });
  expect(offences).toEqual([]);
});

describe('the check', () => {
  const migration = (name: string, sql: string) => `class ${name} extends SqlMigration { sql = \`${sql}\`; }`;
  const check = (source: string, room = 'audit') =>
    checkTableOwners(
      {
        'libs/event-store/src/migrations.ts': migration('Events1000000000000', 'CREATE TABLE events (data text)'),
        [`libs/${room}/src/file.ts`]: source,
      },
      ['Released1000000000001'],
    ).offences;

  it.each([
    "query('SELECT type FROM events')",
    'query(`SELECT ${columns} FROM tiles AS t, events AS e WHERE ${filter}`)',
    'query(`SELECT 1 FROM tiles ${joined ? "JOIN public.events ON true" : ""}`)',
    'query(\'UPDATE "events" SET actor = $1\')',
    "const column = { table: 'events', column: 'actor' }",
    "const section = { tables: { events: 'id' } }",
    "@Entity('events') class Event {}",
    migration('Unreleased1000000000002', 'CREATE INDEX mine ON events (actor)'),
  ])('finds the foreign table in %s', (source) => {
    expect(check(source)).toEqual(['libs/audit/src/file.ts:1 names events, a table of event-store']);
    expect(check(source, 'event-store')).toEqual([]);
  });

  it.each([
    '// SELECT FROM events',
    "log('read from events')",
    "query(`SELECT count(*) AS events, t.events, 'events' FROM tiles AS t -- not events`)",
    migration('Released1000000000001', "CREATE INDEX mine ON events ((data::jsonb -> 'id'))"),
  ])('has nothing against %s', (source) => {
    expect(check(source)).toEqual([]);
  });

  it('finds SQL in the scheduler', () => {
    expect(check("query('SELECT now()')", 'scheduler')).toEqual([
      'libs/scheduler/src/file.ts:1 is SQL in the scheduler',
    ]);
  });

  it.each(["data::jsonb ->> 'reason'", "strpos(e.data, 'test')"])('finds %s, even through a fragment', (field) => {
    expect(check(`query(\`SELECT ${field} FROM \${EVENTS} AS e\`)`)).toEqual([
      "libs/audit/src/file.ts:1 reaches into an event's data",
    ]);
  });
});
