import { insertBodies, projectNewDeliveries, saveMissed, type Handover } from '#deliveries';
import type { Append, NewEvent } from '#event-store';
import type { FieldError } from '#platform';
import { keepsPayload, type SkipReason } from '../domain/message.js';
import {
  findMessageIds,
  insertMessages,
  insertNewMessages,
  type MessageIds,
  type MessageRow,
} from '../store/message-rows.js';
import type { Arrival, Draft } from './draft.js';

export type Recorded = { id: string; delivery_ids: string[] } & (
  { status: 'accepted' | 'duplicate' } | { status: 'skipped'; reason: SkipReason }
);

/** What became of one message, as the API shows it. */
export type Outcome = (Recorded & { warnings?: FieldError[] }) | { status: 'rejected'; errors: FieldError[] };

interface Entry {
  arrival: Arrival;
  draft: Draft;
  /** The dedup key that it takes, or else the one that makes it a duplicate. */
  key: string;
}

function duplicateOf({ id, deliveryIds }: MessageIds): Recorded {
  return { id, status: 'duplicate', delivery_ids: deliveryIds };
}

function outcomeOf({ id, requested, skipped }: Draft): Recorded {
  return skipped
    ? { id, status: 'skipped', reason: skipped.data.reason, delivery_ids: [] }
    : { id, status: 'accepted', delivery_ids: requested.map((event) => event.stream) };
}

export interface WriteOptions {
  /** Does not look for duplicates: if there is one, the transaction fails. */
  assumeNew?: boolean;
  handover?: Handover;
}

/** The messages of one transaction: `add` tells the new from the known, and `save` writes the new. */
export class MessageWriter {
  private readonly outcomes = new Map<Arrival, Recorded>();
  private readonly fresh: Entry[] = [];

  constructor(
    private readonly tx: Append,
    private readonly options: WriteOptions = {},
  ) {}

  /** Gives the arrivals that are new, each with its draft. */
  async add(arrivals: readonly Arrival[], draftOf: (arrival: Arrival) => Draft): Promise<Map<Arrival, Draft>> {
    const added = new Map<Arrival, Draft>();
    if (arrivals.length === 0) return added;
    const entries = arrivals.map((arrival): Entry => {
      const draft = draftOf(arrival);
      return { arrival, draft, key: draft.row.dedup_key };
    });
    const better = entries.flatMap(({ draft }) => draft.yieldsTo);
    const taken = better.length === 0 ? null : await findMessageIds(this.tx, 'dedup_key', better);
    const firstRows = new Map<string, MessageRow>();
    for (const entry of entries) {
      const holder = entry.draft.yieldsTo.find((key) => taken?.has(key) || firstRows.has(key));
      if (holder) entry.key = holder;
      else if (!firstRows.has(entry.key)) firstRows.set(entry.key, entry.draft.row);
    }
    const newKeys = await this.insert(firstRows);

    const repeats: [Arrival, string][] = [];
    for (const entry of entries) {
      if (!newKeys.delete(entry.key)) repeats.push([entry.arrival, entry.key]);
      else {
        this.fresh.push(entry);
        this.outcomes.set(entry.arrival, outcomeOf(entry.draft));
        added.set(entry.arrival, entry.draft);
      }
    }
    await this.markDuplicates('dedup_key', repeats);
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

  /** Appends in the order of the messages' ids, whichever were added first. */
  save(): void {
    if (this.fresh.length === 0) return;
    this.fresh.sort((a, b) => (a.draft.id < b.draft.id ? -1 : 1));
    const kept = this.fresh.filter(({ draft }) => keepsPayload(draft.skipped?.data));
    const bodies = kept.map(({ arrival, draft }) => ({
      message_id: draft.id,
      message_key: draft.row.dedup_key,
      body: arrival.message.body,
      webhook_url: arrival.ownUrl?.sealed ?? null,
    }));
    this.tx.send(insertBodies(bodies));
    this.options.handover?.keepBodies(bodies);
    projectNewDeliveries(
      this.tx,
      this.fresh.flatMap(({ draft }) => draft.requested),
      this.options.handover,
    );
    saveMissed(
      this.tx,
      this.fresh.flatMap(({ draft }) => draft.skipped ?? draft.requested[0] ?? []),
    );
    this.tx.append(this.fresh.flatMap(({ draft }): NewEvent | NewEvent[] => draft.skipped ?? draft.requested));
  }

  /** Takes rows by their dedup keys, and gives the keys that were new. */
  private async insert(rows: ReadonlyMap<string, MessageRow>): Promise<Set<string>> {
    this.tx.locking('dedup keys');
    if (this.options.assumeNew) {
      // Not sorted by key, since the indexes stay smaller in order of id. Two transactions can then deadlock over the
      // same new keys, but one of them would have failed as a duplicate anyway.
      this.tx.send(insertMessages([...rows.values()]));
      return new Set(rows.keys());
    }
    const inserted = await this.tx.query<{ key: string }>(insertNewMessages([...rows.values()]));
    return new Set(inserted.map(({ key }) => key));
  }
}
