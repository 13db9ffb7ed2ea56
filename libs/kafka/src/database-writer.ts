import { Batcher, errorMessage, retry, UnavailableError, type Log } from '#platform';
import { CHUNK_RECORDS, type KafkaRecord } from './kafka-record.js';
import { DatabaseChangedError, type PositionStore } from './positions/position-store.js';

/** Longer than a transaction takes on a database that works. */
const SLOW_AFTER_MS = 5000;

export interface IntakeStore {
  openPositions(): PositionStore;
  record(records: KafkaRecord[]): Promise<void>;
  /** Makes JSON of Avro and Protobuf. It comes before the shared transaction, so that its failure is one partition's. */
  decode?: (records: KafkaRecord[]) => Promise<KafkaRecord[]>;
}

/** Called before each try. It rejects when the caller no longer wants the work done. */
export type BeforeTry = () => Promise<void> | void;

/** The consumer's work on the database, tried again until it succeeds. A bad record is an outcome, never an error. */
export class DatabaseWriter {
  /** Set while work fails for another reason than an outage, which is the database's to report. */
  problem: string | null = null;
  private readonly underWay = new Set<{ since: number; on: string }>();
  /** Joins the records of several partitions in one transaction. With two at once, Node works while Postgres does. */
  private readonly batcher: Batcher<KafkaRecord, never>;

  constructor(
    private readonly store: IntakeStore,
    private readonly log: Log,
    private readonly stop: AbortSignal,
  ) {
    const limits = { size: CHUNK_RECORDS, concurrency: 2 };
    this.batcher = new Batcher(limits, (records) => store.record(records).then(() => []));
  }

  /** What has kept records waiting, if anything. */
  get waitsFor(): string | undefined {
    return [...this.underWay].find(({ since }) => performance.now() - since > SLOW_AFTER_MS)?.on;
  }

  async record(records: KafkaRecord[], beforeTry: BeforeTry): Promise<void> {
    const { topic, partition, offset } = records[0] ?? {};
    const [where, { decode }] = [{ topic, partition, offset }, this.store];
    const decoded = decode
      ? await this.persist(() => decode(records), beforeTry, where, 'the Schema Registry')
      : records;
    await this.persist(() => this.batcher.add(decoded), beforeTry, where);
  }

  openPositions(beforeTry: BeforeTry): PositionStore {
    const positions = this.store.openPositions();
    return {
      read: () => this.persist(() => positions.read(), beforeTry, {}),
      save: (reports) => this.persist(() => positions.save(reports), beforeTry, {}),
      recordRollback: (lost) => this.persist(() => positions.recordRollback(lost), beforeTry, {}),
    };
  }

  private async persist<T>(
    work: () => Promise<T>,
    beforeTry: BeforeTry,
    where: Record<string, unknown>,
    on = 'the database',
  ): Promise<T> {
    const entry = { since: performance.now(), on };
    this.underWay.add(entry);
    try {
      const attempt = async (failures: number): Promise<T> => {
        const result = await work();
        if (failures > 0) this.log.info({}, 'Kafka intake goes on');
        this.problem = null;
        return result;
      };
      return await retry(attempt, {
        beforeTry,
        hurry: this.stop,
        onFailure: (error, failures) => {
          if (error instanceof DatabaseChangedError) throw error;
          this.report(error, failures, where);
        },
      });
    } finally {
      this.underWay.delete(entry);
    }
  }

  private report(error: unknown, failures: number, where: Record<string, unknown>): void {
    if (!(error instanceof UnavailableError)) {
      this.problem = 'records cannot be stored: see the log';
      this.log.error({ ...where, err: error }, 'storing Kafka records failed');
    } else if (failures === 1) {
      this.log.warn({ ...where, cause: errorMessage(error) }, 'Kafka intake waits');
    }
  }
}
