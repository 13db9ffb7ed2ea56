import type { Api } from '../harness/index.js';
import type { Dice } from './dice.js';
import { SECRET, type Receivers } from './receivers.js';

const ACCOUNTS = 20;
const TIMESTAMP = '2025-01-15T10:30:02Z';

interface Account {
  id: string;
  origin: string;
  /** Each endpoint's path, by its id. */
  endpoints: Map<string, string>;
}

/** One message, and what must come of it. */
export interface Entry {
  jobId: string;
  accountId: string;
  message: object;
  /** The bytes that each destination must get. */
  body: string;
  /** The path at the receiver, by endpoint id, or by `webhook_url` for a message that names its own. */
  destinations: ReadonlyMap<string, string>;
}

/** Where the publisher put a message: in one HTTP request or one partition, and how far along. */
export interface Place {
  line: string;
  rank: number;
}

export type LossReason = 'records_deleted' | 'topic_recreated';

/** A time at which the harness made Kafka drop every record of the topic. */
export interface Loss {
  reason: LossReason;
  at: number;
}

export interface DroppedRecord {
  partition: number;
  offset: number;
  droppedAt: number;
}

/** The harness's own account of what was accepted. Nothing in it comes from the service but the endpoints' ids. */
export class Ledger {
  readonly accepted = new Map<string, Entry>();
  readonly accounts: Account[] = [];
  readonly orderedEndpoints = new Set<string>();
  readonly losses: Loss[] = [];
  /** By job id: when the request that was answered with 202 was sent. */
  readonly sentOverHttp = new Map<string, number>();
  /** By job id. A message that went both ways has two. */
  readonly places = new Map<string, Place[]>();
  /** By job id. `droppedAt` is null while the topic holds the record. */
  private readonly records = new Map<string, { partition: number; offset: number; droppedAt: number | null }>();

  constructor(private readonly dice: Dice) {}

  /** By job id: the messages that Kafka had accepted and has since dropped, read or not. */
  get dropped(): Map<string, DroppedRecord> {
    return new Map(
      [...this.records].flatMap(([jobId, { droppedAt, ...place }]) =>
        droppedAt === null ? [] : [[jobId, { ...place, droppedAt }]],
      ),
    );
  }

  get heldByKafka(): Set<string> {
    return new Set([...this.records].flatMap(([jobId, { droppedAt }]) => (droppedAt === null ? jobId : [])));
  }

  acceptFromHttp(entries: Entry[], sentAt: number): void {
    const line = `the request that begins with ${entries[0]?.jobId}`;
    for (const [rank, entry] of entries.entries()) {
      this.accept(entry, { line, rank });
      this.sentOverHttp.set(entry.jobId, sentAt);
    }
  }

  acceptFromKafka(entries: Entry[], partition: number, firstOffset: number): void {
    for (const [i, entry] of entries.entries()) {
      this.accept(entry, { line: `partition ${partition}`, rank: this.records.size });
      this.records.set(entry.jobId, { partition, offset: firstOffset + i, droppedAt: null });
    }
  }

  private accept(entry: Entry, place: Place): void {
    this.accepted.set(entry.jobId, entry);
    this.places.set(entry.jobId, [...(this.places.get(entry.jobId) ?? []), place]);
  }

  loseRecords(reason: LossReason): void {
    const at = Date.now();
    this.losses.push({ reason, at });
    for (const record of this.records.values()) record.droppedAt ??= at;
  }

  /**
   * Every fourth account has two endpoints, every tenth an ordered one, and every other one a receiver that closes
   * idle connections.
   */
  async openAccounts(api: Api, receivers: Receivers): Promise<void> {
    for (let n = 0; n < ACCOUNTS; n++) {
      const origin = await receivers.listen({ closesIdleConnections: n % 2 === 1 });
      const account: Account = { id: `acct_${n}`, origin, endpoints: new Map() };
      await api.put(`/v1/accounts/${account.id}`, { secret: SECRET });
      for (const path of n % 4 === 0 ? [`/${n}/first`, `/${n}/second`] : [`/${n}/only`]) {
        const ordered = n % 10 === 3;
        const { status, body } = await api.post(`/v1/accounts/${account.id}/endpoints`, {
          url: origin + path,
          ordered,
        });
        if (status !== 201) throw new Error(`Saving an endpoint answered ${status}: ${JSON.stringify(body)}`);
        account.endpoints.set(body.id, path);
        if (ordered) this.orderedEndpoints.add(body.id);
      }
      this.accounts.push(account);
    }
  }

  /** The nth message of the run. One in ten names its own URL, and one in seven is a batch's completion. */
  entry(n: number): Entry {
    const account = this.accounts[this.dice.between(`account ${n}`, 0, ACCOUNTS - 1)];
    if (!account) throw new Error('The accounts are not open yet');
    const jobId = `job_${n}`;
    const ownPath = this.dice.roll(`own URL ${n}`) < 0.1 ? `/own/${n}` : null;
    const payload =
      n % 7 === 6
        ? { event: 'batch.completed', timestamp: TIMESTAMP, data: { batch_id: jobId } }
        : { event: 'job.completed', timestamp: TIMESTAMP, data: { job_id: jobId, pages: n % 97 } };
    return {
      jobId,
      accountId: account.id,
      message: { ...payload, account_id: account.id, webhook_url: ownPath && account.origin + ownPath },
      body: JSON.stringify(payload),
      destinations: ownPath ? new Map([['webhook_url', ownPath]]) : account.endpoints,
    };
  }
}
