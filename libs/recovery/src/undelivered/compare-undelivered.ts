import {
  DELIVERY_TABLES,
  findConcerned,
  keyOf,
  loadDeliveries,
  NO_DELIVERY,
  NO_ENDPOINT,
  readUndeliveredRows,
  replaceUndeliveredRows,
  standingOf,
  UNDELIVERED_TABLES,
  UnreadableDelivery,
  type UndeliveredRow,
} from '#deliveries';
import { Comparison, difference, lastPosition, readFacts, type IdRange, type Pass, type Section } from '#event-store';
import { fromUuid, toUuid, type Session } from '#platform';
import { readJourneys, textOf, type JourneyKey, type StoredJourney } from '../journeys.js';
import type { UndeliveredDismissedFact } from './events.js';

/** When each of these journeys was last dismissed, by `textOf`. */
async function readDismissals(session: Session, journeys: readonly StoredJourney[]): Promise<Map<string, Date>> {
  const accountIds = new Set(journeys.map(({ message }) => message.accountId));
  if (accountIds.size === 0) return new Map();
  const range = { after: 0, upTo: await lastPosition(session) };
  const events = await readFacts<UndeliveredDismissedFact>(session, {
    ...range,
    types: ['UndeliveredDismissed'],
    // A dismissal is later than its messages, and its stream is named by its time.
    streamTest: {
      sql: (stream, first) => `${stream} >= ${first}`,
      value: `dis_${journeys
        .map(({ message }) => toUuid(message.id))
        .sort()[0]
        ?.slice(0, 12)}`,
    },
  });
  return new Map(
    events
      .filter(({ accountId }) => accountIds.has(accountId))
      .flatMap(({ data, occurredAt }) =>
        data.message_ids.map((messageId) => [textOf({ messageId, endpointId: data.endpoint_id ?? null }), occurredAt]),
      ),
  );
}

/** A row does not follow requests under way, or what has become of its endpoint. */
function expectedRow(journey: StoredJourney, dismissals: ReadonlyMap<string, Date>): UndeliveredRow {
  const { message, endpoint, deliveries, bodySha256, sentToEndpoint } = journey;
  const newest = deliveries.at(-1)?.delivery;
  const dismissedAt = dismissals.get(textOf({ messageId: message.id, endpointId: endpoint?.id ?? null }));
  const standing = standingOf({
    deliveries: deliveries.map((one) => ({ ...one, inFlight: false })),
    missed: journey.missed,
    dismissed: false,
    excused: message.test || bodySha256 === null || sentToEndpoint,
  });
  const isDismissed = dismissedAt !== undefined && (!newest || newest.updatedAt <= dismissedAt);
  const owed = isDismissed ? 'dismissed' : newest ? 'failed' : 'missed';
  return {
    message_id: toUuid(message.id),
    endpoint_id: toUuid(endpoint?.id ?? NO_ENDPOINT),
    delivery_id: toUuid((sentToEndpoint ? message.deliveryIds.at(-1) : newest?.id) ?? NO_DELIVERY),
    account_id: message.accountId,
    origin: endpoint ? '' : (newest?.origin ?? ''),
    state: standing === 'owed' ? owed : standing === 'waiting' || standing === 'arrived' ? standing : 'clear',
  };
}

/** Null for a row by which nothing waits, is owed or is dismissed: that counts as none. */
function telling(row: UndeliveredRow | undefined): UndeliveredRow | null {
  return row && row.state !== 'clear' && row.state !== 'arrived' ? row : null;
}

async function compareRange(pass: Pass, range: IdRange, comparison: Comparison): Promise<void> {
  const { tx } = pass;
  const { rows, deliveryIds } = await findConcerned(tx, range);
  const keys: JourneyKey[] = [
    ...(await loadDeliveries(tx, deliveryIds)).map(({ delivery }) => delivery),
    ...rows.map(({ message_id, endpoint_id }) => ({
      messageId: fromUuid('msg', message_id),
      endpointId: endpoint_id === NO_ENDPOINT ? null : fromUuid('ep', endpoint_id),
    })),
  ];
  if (keys.length === 0) return;
  const journeys = await readJourneys(pass, [...new Map(keys.map((key) => [textOf(key), key])).values()]);
  const dismissals = await readDismissals(tx, journeys);
  const found = await readUndeliveredRows(
    tx,
    keys.map(({ messageId }) => messageId),
  );
  const stored = new Map(found.map((row) => [keyOf(row), row]));
  const wrong = journeys.flatMap((journey) => {
    const row = expectedRow(journey, dismissals);
    const drift = difference(telling(row), telling(stored.get(keyOf(row))) ?? undefined);
    if (drift) comparison.drift.push(`The undelivered row of ${journey.message.id} ${drift}.`);
    // Without its row, a delivery that no longer decides could bring the debt back. That is mended without a word.
    const isOvertaken = journey.deliveries.length > 1 || journey.sentToEndpoint;
    return drift || (isOvertaken && journey.bodySha256 && !stored.has(keyOf(row))) ? row : [];
  });
  if (wrong.length > 0) comparison.repairs.push(() => tx.send(replaceUndeliveredRows(wrong)));
}

/** Holds `undelivered` to the rule that it is an index of. It goes after the sections of deliveries and messages. */
export const undeliveredSection: Section = {
  name: 'undelivered',
  tables: { ...UNDELIVERED_TABLES, ...Object.fromEntries(DELIVERY_TABLES.map((table) => [table, 'id'])) },
  async compare(pass, range, comparison) {
    await compareRange(pass, range, comparison).catch((error: unknown) => {
      // The section of deliveries has reported it.
      if (!(error instanceof UnreadableDelivery)) throw error;
    });
  },
};
