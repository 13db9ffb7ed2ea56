import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { describe, expect, it } from 'vitest';
import { deliveryStateJson, replay } from '#audit/pure';
import { evolveBatch, type Batch } from '#messages/pure';
import { readCatalogue } from '../../scripts/events/read-catalogue.js';
import { EVENTS_PAGE, renderEventsPage } from '../../scripts/events/render-page.js';
import { REPOSITORY } from '../harness/index.js';
import { readSources } from './sources.js';

const SAMPLES_FOLDER = join(REPOSITORY, 'test/upgrade/stored-events');

const catalogue = readCatalogue();
const declared = catalogue.flatMap(({ prefix, events }) => events.map((event) => ({ prefix, ...event })));
const ajv = new Ajv({ allErrors: true });

/** How an event differs from its declaration. */
function problemsOf({ stream, type, data }: any): string[] {
  const declaration = declared.find((event) => event.type === type && stream.startsWith(event.prefix));
  if (!declaration) return [`${type} is not declared for ${stream}`];
  return ajv.validate(declaration.data, data) ? [] : [`${type}: ${ajv.errorsText()}`];
}

describe('the catalogue', () => {
  it('is what docs/events.md says: run "npm run events" after a change', async () => {
    expect(readFileSync(EVENTS_PAGE, 'utf8')).toBe(await renderEventsPage(catalogue));
  });

  it('says what every stream, event and field means', async () => {
    const unexplained = [...catalogue, ...declared].filter(({ meaning }) => meaning === '');
    const rowsWithNoMeaning = (await renderEventsPage(catalogue)).match(/^\|.*\| +\|$/gm);

    expect({ unexplained, rowsWithNoMeaning }).toEqual({ unexplained: [], rowsWithNoMeaning: null });
  });

  it('holds, once, every event that a lib declares or makes', () => {
    const sources = Object.values(readSources()).join('\n');
    const found = [...sources.matchAll(/\btype: '([A-Z]\w+)'[,;][^}]*?\bdata\b/g)].map(([, type]) => type);

    expect(declared.map(({ type }) => type).sort()).toEqual([...new Set(found)].sort());
  });

  it.each([
    ['an unknown field', 'dlv_1', { after_attempt: 1, more: 1 }],
    ['a missing field', 'dlv_1', {}],
    ['a field of another type', 'dlv_1', { after_attempt: '1' }],
    ['another stream', 'ep_1', { after_attempt: 1 }],
  ])('does not match an event with %s', (_, stream, data) => {
    expect(problemsOf({ stream, type: 'RetryRequested', data })).toHaveLength(1);
  });
});

/** Written by "npm run dump:events" with that release's own program. Never edit them. */
describe.each(readdirSync(SAMPLES_FOLDER))('the stored events of %s', (file) => {
  const lines = readFileSync(join(SAMPLES_FOLDER, file), 'utf8').trim().split('\n');
  const all = (kind: string): any[] => lines.flatMap((line) => JSON.parse(line)[kind] ?? []);
  const events = all('event');
  const streams = (prefix: string): any[][] =>
    events
      .filter(({ stream, version }) => stream.startsWith(prefix) && version === 1)
      .map((first) => events.filter(({ stream }) => stream === first.stream));

  it('match the catalogue', () => {
    expect(new Set(events.map(({ type }) => type)).size).toBeGreaterThanOrEqual(24);
    expect(events.flatMap(problemsOf)).toEqual([]);
  });

  it('fold to the deliveries that the release showed', () => {
    const folded = streams('dlv_').map((stream) => deliveryStateJson(replay(stream).at(-1)!.after));
    const byId = (a: any, b: any) => a.id.localeCompare(b.id);

    expect(JSON.parse(JSON.stringify(folded)).sort(byId)).toMatchObject(all('delivery').sort(byId));
  });

  it('fold to the batches that the release showed', () => {
    const evolve = (state: Batch | null, event: any) =>
      evolveBatch(state, { ...event, accountId: event.account_id, occurredAt: new Date(event.occurred_at) });

    expect(streams('bat_').map((stream) => stream.reduce(evolve, null))).toMatchObject(
      all('batch').map((batch) => ({
        batchId: batch.batch_id,
        size: batch.batch_size,
        completedItems: batch.completed_items,
        failedItems: batch.failed_items,
        messageId: batch.message_id,
      })),
    );
  });
});
