import { insertBodies, saveNewDeliveries } from '#deliveries';
import type { Append } from '#event-store';
import type { FieldError } from '#platform';
import type { SkipReason } from '../domain/message.js';
import { findMessageIds, insertNewMessages, type MessageIds } from '../store/message-rows.js';
import type { Arrival, Draft } from './draft.js';

export type Recorded = { id: string; delivery_ids: string[] } & (
  { status: 'accepted' | 'duplicate' } | { status: 'skipped'; reason: SkipReason }
);

/** What became of one message, as the API shows it. */
export type Outcome = Recorded | { status: 'rejected'; errors: FieldError[] };

function duplicateOf({ id, deliveryIds }: MessageIds): Recorded {
  return { id, status: 'duplicate', delivery_ids: deliveryIds };
}

function outcomeOf({ id, requested, skipped }: Draft): Recorded {
  return skipped
    ? { id, status: 'skipped', reason: skipped.data.reason, delivery_ids: [] }
    : { id, status: 'accepted', delivery_ids: requested.map((event) => event.stream) };
}

/** The messages of one transaction: `add` tells the new from the known, and `save` writes the new. */
export class Recording {
  private readonly outcomes = new Map<Arrival, Recorded>();
  private readonly fresh: { arrival: Arrival; draft: Draft }[] = [];

  constructor(private readonly tx: Append) {}

  /** Gives the arrivals that are new, each with its message's id. */
  async add(arrivals: readonly Arrival[], draftOf: (arrival: Arrival) => Draft): Promise<Map<Arrival, string>> {
    const added = new Map<Arrival, string>();
    if (arrivals.length === 0) return added;
    const entries = arrivals.map((arrival) => ({ arrival, draft: draftOf(arrival) }));
    const firstRows = new Map(entries.toReversed().map(({ draft }) => [draft.row.dedup_key, draft.row]));
    const inserted = await this.tx.query<{ key: string }>(insertNewMessages([...firstRows.values()]));
    const newKeys = new Set(inserted.map((row) => row.key));

    const repeats: typeof entries = [];
    for (const entry of entries) {
      if (!newKeys.delete(entry.draft.row.dedup_key)) repeats.push(entry);
      else {
        this.fresh.push(entry);
        this.outcomes.set(entry.arrival, outcomeOf(entry.draft));
        added.set(entry.arrival, entry.draft.id);
      }
    }
    await this.markDuplicates(
      'dedup_key',
      repeats.map(({ arrival, draft }) => [arrival, draft.row.dedup_key]),
    );
    return added;
  }

  /** Answers each arrival with the ids of the message that has that value in that column. */
  async markDuplicates(column: 'id' | 'dedup_key', repeats: readonly [Arrival, string][]): Promise<void> {
    if (repeats.length === 0) return;
    const values = repeats.map(([, value]) => value);
    const originals = await findMessageIds(this.tx, column, values);
    for (const [arrival, value] of repeats) {
      const original = originals.get(value);
      if (original) this.outcomes.set(arrival, duplicateOf(original));
    }
  }

  outcomeOf(arrival: Arrival): Recorded {
    const outcome = this.outcomes.get(arrival);
    if (!outcome) throw new Error('a message is known but has no row: run "pdfrelay-webhooks rebuild"');
    return outcome;
  }

  save(): void {
    if (this.fresh.length === 0) return;
    const bodies = this.fresh.map(({ arrival, draft }) => ({
      message_id: draft.id,
      body: arrival.message.body,
      webhook_url: arrival.ownUrl?.sealed ?? null,
    }));
    this.tx.send(insertBodies(bodies));
    this.tx.append(this.fresh.flatMap(({ draft }) => draft.skipped ?? []));
    saveNewDeliveries(
      this.tx,
      this.fresh.flatMap(({ draft }) => draft.requested),
    );
  }
}
