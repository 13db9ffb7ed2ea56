import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import type { CatalogueEvent, CatalogueStream, Schema } from './read-catalogue.js';

export const EVENTS_PAGE = fileURLToPath(new URL('../../docs/events.md', import.meta.url));

const INTRODUCTION = `<!-- Written by "npm run events" from libs/audit/src/catalogue.ts and the types that it joins. Do not edit. -->

# Events

Every type of event that history can hold. [Auditing](auditing.md) says how to read, export and verify them.

A stored event never changes. A later version may add types, and optional fields to a type, so a reader should pass over
what it does not know.

Every event has these fields:

| Field | Type | Meaning |
| - | - | - |
| \`position\` | number | Its place in all of history: 1, 2, 3 … in the order of commit. |
| \`stream\` | string | What it happened to. |
| \`version\` | number | Its place in that stream, from 1. |
| \`type\` | string | One of the types below. |
| \`account_id\` | string or null | The account that it concerns. \`@alerts\` is the service's own, which sends the alerts. |
| \`occurred_at\` | string | When it was recorded, by the database's clock. |
| \`actor\` | string | Who caused it: \`system\`, \`kafka\` or a key's id. |
| \`data\` | object | The fields of its type. |

Times are ISO 8601 text in UTC. A digest is SHA-256 in hex, and that of a URL is taken with its password masked. An origin is
a URL's scheme, host and port. An optional field is left out when it has nothing to say.`;

const code = (text: string): string => `\`${text}\``;

function table(heading: readonly string[], rows: readonly (readonly string[])[]): string {
  return [heading, heading.map(() => '-'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');
}

/** Alternatives are sorted, since the compiler's order depends on which files it has read before. */
function typeInWords({ anyOf, const: value, items, type }: Schema): string {
  if (value !== undefined) return code(String(value));
  if (items) return items.anyOf ? `array of (${typeInWords(items)})` : `array of ${typeInWords(items)}s`;
  if (!anyOf) return String(type);
  const words = anyOf.map(typeInWords).sort();
  const nullLast = [...words.filter((word) => word !== 'null'), ...words.filter((word) => word === 'null')];
  return `${nullLast.slice(0, -1).join(', ')} or ${nullLast.at(-1)}`;
}

/** A row for each field, and after it those of the fields inside it. */
function fieldRows({ properties = {}, required = [], items, anyOf = [] }: Schema, path: string): string[][] {
  if (items) return fieldRows(items, `${path}[]`);
  const own = Object.entries(properties).flatMap(([name, field]) => {
    const fieldPath = path === '' ? name : `${path}.${name}`;
    const type = `${required.includes(name) ? '' : 'optional '}${typeInWords(field)}`;
    return [[code(fieldPath), type, field.description ?? ''], ...fieldRows(field, fieldPath)];
  });
  return [...own, ...anyOf.flatMap((alternative) => fieldRows(alternative, path))];
}

function renderEvent({ type, meaning, data }: CatalogueEvent): string[] {
  const rows = fieldRows(data, '');
  return [`### ${type}`, meaning, rows.length > 0 ? table(['Field', 'Type', 'Meaning'], rows) : 'It has no fields.'];
}

export async function renderEventsPage(streams: readonly CatalogueStream[]): Promise<string> {
  const overview = streams.map(({ prefix, events }) => [
    code(`${prefix}…`),
    events.map(({ type }) => `[${type}](#${type.toLowerCase()})`).join(', '),
  ]);
  const sections = streams.flatMap(({ prefix, meaning, events }) => [
    `## ${code(`${prefix}…`)}`,
    meaning,
    ...events.flatMap(renderEvent),
  ]);
  const page = [INTRODUCTION, table(['Stream', 'Types'], overview), ...sections].join('\n\n');
  return format(page, { ...(await resolveConfig(EVENTS_PAGE)), filepath: EVENTS_PAGE });
}
