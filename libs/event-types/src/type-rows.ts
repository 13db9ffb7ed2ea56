import { assume } from '#event-store';
import { invalidField, InvalidInputError, toUuid, type Session, type Statement, type Transaction } from '#platform';
import { FIRST_TYPES, firstVersionOf } from './built-in.js';
import { Catalogue } from './catalogue.js';
import type { Definition, EventType, EventTypeSavedFact } from './event-type.js';

export interface TypeRow {
  id: string;
  saves: number;
  name: string;
  definition: string;
}

const FIRST_NAMES = `'{${FIRST_TYPES.map(({ name }) => name).join()}}'::text[]`;
const REVISION = '(SELECT coalesce(max(revision), 0) FROM event_types)';
const NEXT_REVISION = `greatest(${REVISION} + 1, (extract(epoch FROM clock_timestamp()) * 1000)::bigint)`;

/** SQL for an array of every type's name. No type is ever removed, so each stored message has one of them. */
export const TYPE_NAMES = `(${FIRST_NAMES} || ARRAY(SELECT name FROM event_types WHERE name <> ALL(${FIRST_NAMES}) ORDER BY name))`;

export const READ_REVISION: Statement = { name: 'read-types-revision', text: `SELECT ${REVISION}::text AS revision` };

/** Fails its transaction if the catalogue has changed. */
export function assumeRevision(revision: string): Statement {
  const text = `SELECT ${assume(`${REVISION} = $1`, 'the event types are as they were')}`;
  return { name: 'assume-types-revision', text, values: [revision] };
}

export async function readCatalogue(session: Session): Promise<Catalogue> {
  const rows = await session.query<TypeRow & { revision: string }>(
    'SELECT name, saves, definition, revision::text FROM event_types AS t ORDER BY t.revision DESC',
  );
  const saved = rows.map(({ name, saves, definition }) => ({ name, ...(JSON.parse(definition) as Definition), saves }));
  return new Catalogue(saved, rows[0]?.revision);
}

function unknownType(field: string, mustBe: string, { all }: Catalogue): InvalidInputError {
  return invalidField(field, `must be ${mustBe} of ${all.map(({ name }) => name).join(', ')}`);
}

/** Refuses a name that is no event type, as a fault of that field. */
export async function requireEventType(session: Session, field: string, name: string): Promise<EventType> {
  const catalogue = await readCatalogue(session);
  const type = catalogue.get(name);
  if (!type) throw unknownType(field, 'one', catalogue);
  return type;
}

/** The same for a field that may be absent or a list. Built-in names cost no query. */
export async function requireEventTypes(
  session: Session,
  field: string,
  given: readonly string[] | string | null | undefined,
): Promise<void> {
  const names = [given ?? []].flat();
  if (names.every(firstVersionOf)) return;
  const catalogue = await readCatalogue(session);
  if (names.every((name) => catalogue.get(name))) return;
  throw unknownType(field, typeof given === 'string' ? 'one' : 'a list of any', catalogue);
}

/** Changes take turns, so that each has a revision of its own and is compared with the one before. */
export function lockTypes(tx: Transaction): void {
  tx.send({ text: "SELECT pg_advisory_xact_lock(hashtext('pdfrelay-webhooks event types'))" });
}

export function typeRow({ stream, version, data }: EventTypeSavedFact & { stream: string; version: number }): TypeRow {
  const { name, description, schema, example, enforce, deprecated } = data;
  const definition = JSON.stringify({ description, schema, example, enforce, deprecated });
  return { id: toUuid(stream), saves: version, name, definition };
}

export function saveRow(tx: Transaction, { id, saves, name, definition }: TypeRow): void {
  tx.send({
    text: `INSERT INTO event_types (id, revision, saves, name, definition) VALUES ($1, ${NEXT_REVISION}, $2, $3, $4)
           ON CONFLICT (id) DO UPDATE SET (revision, saves, name, definition) = (excluded.revision, $2, $3, $4)`,
    values: [id, saves, name, definition],
  });
}

export function deleteRow(tx: Transaction, id: string): void {
  tx.send({ text: `UPDATE event_types SET revision = ${NEXT_REVISION}` });
  tx.send({ text: 'DELETE FROM event_types WHERE id = $1', values: [id] });
}
