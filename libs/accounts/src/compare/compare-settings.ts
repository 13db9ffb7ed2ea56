import { ONE_SNAPSHOT, readEvents, type Comparison } from '#event-store';
import type { Cipher, Database, Session } from '#platform';
import { accountsTable } from './compare-accounts.js';
import { endpointsTable } from './compare-endpoints.js';
import { keysTable } from './compare-keys.js';
import { comparePage, readPage } from './compare-page.js';
import type { SettingsEvent, SettingsTable } from './settings-table.js';

const A_PAGE = 200;

/**
 * Holds accounts, endpoints and keys to their events, a page at a time, and writes nothing. A row and its events
 * commit together, and each page is one snapshot, so the service may go on changing them meanwhile. These streams
 * never leave for the archive. Without the `cipher`, sealed values are checked only for their presence.
 */
export async function* compareSettings(database: Database, cipher: Cipher | null): AsyncGenerator<Comparison> {
  yield* compareTable(database, accountsTable, cipher);
  yield* compareTable(database, endpointsTable, cipher);
  yield* compareTable(database, keysTable, cipher);
}

function inSnapshot<T>(database: Database, read: (session: Session) => Promise<T>): Promise<T> {
  return database.transaction((tx) => {
    tx.send(ONE_SNAPSHOT);
    return read(tx);
  });
}

async function* compareTable<Row extends { id: string }, Event extends SettingsEvent>(
  database: Database,
  kind: SettingsTable<Row, Event>,
  cipher: Cipher | null,
): AsyncGenerator<Comparison> {
  // First the rows that were changed or added.
  let after: string | undefined;
  do {
    const page = await inSnapshot(database, async (session) => {
      const rows = await session.query<Row>(
        `SELECT ${kind.columns} FROM ${kind.table} ${after === undefined ? '' : 'WHERE id > $1'} ORDER BY id LIMIT ${A_PAGE}`,
        after === undefined ? [] : [after],
      );
      after = rows[A_PAGE - 1]?.id;
      const byStream = new Map(rows.map((row) => [kind.streamOf(row.id), row]));
      return readPage<Row, Event>(session, [...byStream.keys()], byStream, cipher);
    });
    yield comparePage(kind, page);
  } while (after !== undefined);

  // Then those that were removed.
  for (const type of kind.firstEvents) {
    let after: number | undefined;
    do {
      const page = await inSnapshot(database, async (session) => {
        const firsts = await readEvents(session, { type, after, limit: A_PAGE });
        after = firsts[A_PAGE - 1]?.position;
        const rows = await session.query<{ id: string }>(`SELECT id FROM ${kind.table} WHERE id = ANY($1)`, [
          firsts.flatMap(({ stream }) => kind.idOf(stream) ?? []),
        ]);
        const withRows = new Set(rows.map(({ id }) => kind.streamOf(id)));
        const without = firsts.map(({ stream }) => stream).filter((stream) => !withRows.has(stream));
        return readPage<Row, Event>(session, without, new Map(), cipher);
      });
      yield comparePage(kind, page);
    } while (after !== undefined);
  }
}
