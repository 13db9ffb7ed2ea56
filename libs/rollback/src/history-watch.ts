import { Injectable } from '@nestjs/common';
import { CommandBus, EventBus } from '@nestjs/cqrs';
import { Archive, readTreeState } from '#audit';
import {
  DatabaseWentBack,
  EventStore,
  findMissing,
  isSameEvent,
  lastMark,
  RecordRollback,
  type Mark,
  type NewEvent,
  type RollbackEvidence,
  type SeenCheckpoint,
} from '#event-store';
import { Cipher, Clock, Database, Log, Settings, Tasks, type Session } from '#platform';
import { ChangeLog } from './changes/change-log.js';
import { sealEntry } from './changes/log-entry.js';
import { Repeater } from './changes/repeater.js';
import { evidenceOf } from './evidence.js';
import { findLostInArchive } from './lost-in-archive.js';

/** No failover is quicker, so commits that all begin and end within this time went to the same server. */
const SHORTEST_FAILOVER_MS = 100;

const ASK_SERVER = 'SELECT pg_is_in_recovery() AS standby, extract(epoch FROM pg_postmaster_start_time())::text AS run';

/**
 * Notices that the database no longer holds an event that this process has written or seen. It looks on each new
 * connection before that is used, and every second, since a pooler keeps connections open through a failover.
 */
@Injectable()
export class HistoryWatch {
  /** The newest event that was found in place, and the last of each run of commits since. */
  private readonly marks = new Set<Mark>();
  /** Marks whose positions left for the archive while the server changed, as during a long freeze of this process. */
  private readonly archivedMarks = new Set<Mark>();
  private lastCommit: Mark | null = null;
  /** The run of the server that the last look met. It cannot lose what it holds. */
  private serverRun: string | undefined;
  private checkpoint: SeenCheckpoint | undefined;
  private lastLogged: Mark | undefined;
  private readonly unrecorded: RollbackEvidence[] = [];

  constructor(
    store: EventStore,
    private readonly database: Database,
    private readonly archive: Archive,
    private readonly changes: ChangeLog,
    private readonly repeater: Repeater,
    private readonly commands: CommandBus,
    private readonly eventBus: EventBus,
    private readonly cipher: Cipher,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly log: Log,
    tasks: Tasks,
  ) {
    // The last step makes the log say where history ended, whether the database answers or not.
    const task = tasks.add({
      name: 'watching history',
      every: 1000,
      runsAtStart: true,
      runsAtStop: true,
      step: () => this.run().finally(() => this.logNewest(this.marks)),
    });
    store.listen({ committed: (events, before) => this.markCommit(events, before) });
    database.beforeFirstUse(async (session) => {
      await this.check(session);
      if (this.unrecorded.length > 0 || this.archivedMarks.size > 0) task.wake();
    });
  }

  private markCommit(events: readonly NewEvent[], before: number): void {
    const last = events.at(-1);
    if (!last) return;
    const { stream, version, occurredAt } = last;
    const mark = { position: before + events.length, stream, version, occurredAt };
    const previous = this.lastCommit;
    if (previous && previous.position < mark.position) {
      const began = Math.min(Number(previous.occurredAt), Number(occurredAt));
      if (Number(this.clock.now()) - began < SHORTEST_FAILOVER_MS) this.marks.delete(previous);
    }
    this.marks.add(mark);
    this.lastCommit = mark;
  }

  /** Gives the server's run, or null for a standby, which may yet replay what it lacks. */
  private async check(session: Session): Promise<string | null> {
    const [[server], { lost, archived }] = await Promise.all([
      session.query<{ standby: boolean; run: string }>(ASK_SERVER),
      findMissing(session, [...this.marks]),
    ]);
    if (!server || server.standby) return null;
    if (archived.length > 0 && server.run !== this.serverRun && this.settings.archive) {
      this.logNewest(archived);
      for (const mark of archived) this.archivedMarks.add(mark);
    }
    // Several new connections find the same.
    this.noteLost(lost.filter((mark) => this.marks.delete(mark)));
    return server.run;
  }

  private noteLost(lost: readonly Mark[]): void {
    if (lost.length === 0) return;
    // For `restored`, in case this process ends before it can record the rollback.
    this.logNewest(lost);
    this.unrecorded.push({ ...evidenceOf(lost), checkpoint: this.checkpoint });
    this.checkpoint = undefined;
    this.eventBus.publish(new DatabaseWentBack());
  }

  private async run(): Promise<void> {
    await this.database.transaction((tx) => this.look(tx));
    await this.recordRollbacks();
    await this.changes.settleDoubts();
    // Last, since the archive's store may be away.
    const asked = [...this.archivedMarks];
    const lost = await findLostInArchive(this.archive, asked);
    for (const mark of asked) this.archivedMarks.delete(mark);
    for (const mark of lost) this.marks.delete(mark);
    this.noteLost(lost);
    await this.recordRollbacks();
  }

  private async recordRollbacks(): Promise<void> {
    for (let evidence; (evidence = this.unrecorded[0]); this.unrecorded.shift()) {
      await this.commands.execute(new RecordRollback(evidence));
      const lost = await this.changes.findLost();
      await this.repeater.repeat((await this.repeater.plan(lost)).withdrawals);
      this.changes.forget(lost);
    }
  }

  private async look(session: Session): Promise<void> {
    const checked = [...this.marks];
    const [run, mark, tree] = await Promise.all([this.check(session), lastMark(session), readTreeState(session)]);
    if (run === null) return;
    this.serverRun = run;
    if (!mark) return;
    // History up to the newest event includes all that was just found in place.
    for (const earlier of checked) this.marks.delete(earlier);
    this.marks.add(mark);
    // The checkpoint that was seen before belongs to the evidence, if the archive shows a loss.
    if (this.archivedMarks.size === 0) this.checkpoint = { size: tree.checkpoint.size, root: tree.checkpoint.root };
  }

  private logNewest(marks: Iterable<Mark>): void {
    const [mark] = [...marks].sort((a, b) => b.position - a.position);
    if (!mark || isSameEvent(mark, this.lastLogged)) return;
    this.lastLogged = mark;
    const restore = sealEntry({ action: 'seen', ...mark, checkpoint: this.checkpoint }, this.cipher);
    this.log.info({ restore, position: mark.position }, 'history has grown');
  }
}
