import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { Archive } from '#audit';
import { findMissing, lastMark, readRollbacks, type RollbackEvidence } from '#event-store';
import { Cipher, Database, SettingError, Settings } from '#platform';
import type { Change } from './changes/change.js';
import { openEntries, type LogEntry, type Sighting } from './changes/log-entry.js';
import { evidenceOf } from './evidence.js';
import { findLostInArchive } from './lost-in-archive.js';

/** Logs that end this long before the last event say nothing of what came after it. */
const STALE_LOG_MS = 600_000;

export interface LogFile {
  name: string;
  /** Some lines at a time. */
  read(): AsyncIterable<{ lines: readonly string[] }>;
}

export interface LogFindings {
  files: { name: string; entries: number; unreadable: number; firstUnreadableLine: number | null }[];
  lost: Change[];
  /** Null if the logs follow history to its end, and the database holds all that they name. */
  evidence: RollbackEvidence | null;
}

/** Finds what the logs name and the database lacks. They may overlap, and come in any order. */
export class ReadLogs extends Query<LogFindings> {
  constructor(readonly files: readonly LogFile[]) {
    super();
  }
}

@QueryHandler(ReadLogs)
export class ReadLogsHandler implements IQueryHandler<ReadLogs> {
  constructor(
    private readonly database: Database,
    private readonly archive: Archive,
    private readonly cipher: Cipher,
    private readonly settings: Settings,
  ) {}

  async execute({ files }: ReadLogs): Promise<LogFindings> {
    if (this.settings.encryptionKeys.length === 0) throw new SettingError('ENCRYPTION_KEY must be set, as for serve');
    const lostEntries = new Map<string, LogEntry>();
    const read: LogFindings['files'] = [];
    let lastSeen = -Infinity;
    for (const file of files) {
      const count: LogFindings['files'][number] = {
        name: file.name,
        entries: 0,
        unreadable: 0,
        firstUnreadableLine: null,
      };
      let lineNumber = 0;
      for await (const { lines } of file.read()) {
        const entries: LogEntry[] = [];
        for (const line of lines) {
          lineNumber += 1;
          for (const entry of openEntries(line, this.cipher)) {
            if (entry) entries.push(entry);
            else count.unreadable += 1;
            if (!entry) count.firstUnreadableLine ??= lineNumber;
            if (entry?.action === 'seen') lastSeen = Math.max(lastSeen, entry.occurredAt.getTime());
          }
        }
        count.entries += entries.length;
        if (entries.length === 0) continue;
        const { lost, archived } = await this.database.list((session) => findMissing(session, entries));
        for (const entry of [...lost, ...(await findLostInArchive(this.archive, archived))]) {
          lostEntries.set(JSON.stringify(entry), entry);
        }
      }
      read.push(count);
    }

    const all = [...lostEntries.values()];
    const lost = all.filter((entry): entry is Change => entry.action !== 'seen');
    if (all.length > 0) return { files: read, lost, evidence: await this.evidenceOfLatest(all) };
    const end = (await this.database.list(lastMark))?.occurredAt.getTime() ?? 0;
    return { files: read, lost, evidence: lastSeen > end - STALE_LOG_MS ? null : {} };
  }

  /** The logs may reach back over earlier rollbacks, whose entries must not be taken for those of this one. */
  private async evidenceOfLatest(lost: readonly LogEntry[]): Promise<RollbackEvidence> {
    const { seenAt = new Date(0) } = evidenceOf(lost);
    const earlier = (await this.database.list(readRollbacks)).findLast(({ detectedAt }) => detectedAt < seenAt);
    const latest = lost.filter(({ occurredAt }) => !earlier || occurredAt > earlier.detectedAt);
    const sightings = latest.filter((entry): entry is Sighting => entry.action === 'seen');
    const [last] = sightings.sort((a, b) => b.position - a.position);
    return { ...evidenceOf(latest), checkpoint: last?.checkpoint };
  }
}
