import { Injectable } from '@nestjs/common';
import { CommandBus, EventBus } from '@nestjs/cqrs';
import { readTreeState } from '#audit';
import {
  DatabaseWentBack,
  EventStore,
  findLost,
  lastMark,
  RecordRollback,
  type Mark,
  type NewEvent,
  type RollbackEvidence,
  type SeenCheckpoint,
} from '#event-store';
import { Cipher, Database, Log, Tasks, type Session } from '#platform';
import { ChangeLog } from './changes/change-log.js';
import { sealEntry } from './changes/log-entry.js';
import { Repeater } from './changes/repeater.js';
import { evidenceOf } from './evidence.js';

/** No failover is quicker, so commits that follow each other more closely went to the same server. */
const SHORTEST_FAILOVER_MS = 100;

/**
 * Notices that the database no longer holds an event that this process has written or seen. It looks on each new
 * connection before that is used, and every second, since a pooler keeps connections open through a failover.
 */
@Injectable()
export class HistoryWatch {
  /** The newest event that was found in place, and the last of each run of commits since. */
  private readonly marks = new Set<Mark>();
  private lastCommit: { mark: Mark; at: number } | null = null;
  private checkpoint: SeenCheckpoint | undefined;
  private lastLogged = 0;
  private readonly unrecorded: RollbackEvidence[] = [];

  constructor(
    store: EventStore,
    private readonly database: Database,
    private readonly changes: ChangeLog,
    private readonly repeater: Repeater,
    private readonly commands: CommandBus,
    private readonly eventBus: EventBus,
    private readonly cipher: Cipher,
    private readonly log: Log,
    tasks: Tasks,
  ) {
    // The last look makes the log say where history ended.
    const task = tasks.add({
      name: 'watching history',
      every: 1000,
      runsAtStart: true,
      runsAtStop: true,
      step: () => this.run(),
    });
    store.listen({ committed: (events, before) => this.markCommit(events, before) });
    database.beforeFirstUse(async (session) => {
      if ((await this.check(session)) === 'went back') task.wake();
    });
  }

  private markCommit(events: readonly NewEvent[], before: number): void {
    const last = events.at(-1);
    if (!last) return;
    const at = performance.now();
    if (this.lastCommit && at - this.lastCommit.at < SHORTEST_FAILOVER_MS) this.marks.delete(this.lastCommit.mark);
    const mark = {
      position: before + events.length,
      stream: last.stream,
      version: last.version,
      occurredAt: last.occurredAt,
    };
    this.marks.add(mark);
    this.lastCommit = { mark, at };
  }

  private async check(session: Session): Promise<'held' | 'went back' | 'standby'> {
    const [[server], lost] = await Promise.all([
      session.query<{ standby: boolean }>('SELECT pg_is_in_recovery() AS standby'),
      findLost(session, [...this.marks]),
    ]);
    // A standby may yet replay what it lacks.
    if (server?.standby) return 'standby';
    if (lost.length === 0) return 'held';
    // Several new connections find the same.
    if (lost.filter((mark) => this.marks.delete(mark)).length > 0) {
      this.unrecorded.push({ ...evidenceOf(lost), checkpoint: this.checkpoint });
      this.checkpoint = undefined;
      this.eventBus.publish(new DatabaseWentBack());
    }
    return 'went back';
  }

  private async run(): Promise<void> {
    await this.database.transaction((tx) => this.look(tx));
    for (let evidence; (evidence = this.unrecorded[0]); this.unrecorded.shift()) {
      await this.commands.execute(new RecordRollback(evidence));
      const lost = await this.changes.findLost();
      await this.repeater.repeat((await this.repeater.plan(lost)).withdrawals);
      this.changes.forget(lost);
    }
    await this.changes.settleDoubts();
  }

  private async look(session: Session): Promise<void> {
    const checked = [...this.marks];
    const [outcome, mark, tree] = await Promise.all([this.check(session), lastMark(session), readTreeState(session)]);
    if (outcome === 'standby' || !mark) return;
    // History up to the newest event includes all that was just found in place.
    for (const earlier of checked) this.marks.delete(earlier);
    this.marks.add(mark);
    this.checkpoint = { size: tree.checkpoint.size, root: tree.checkpoint.root };
    if (mark.position === this.lastLogged) return;
    this.lastLogged = mark.position;
    const restore = sealEntry({ action: 'seen', ...mark, checkpoint: this.checkpoint }, this.cipher);
    this.log.info({ restore, position: mark.position }, 'history has grown');
  }
}
