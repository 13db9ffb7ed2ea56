import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore, readEvents, type Append } from '#event-store';
import { fromUuid, Log, uuidOf, type Session } from '#platform';
import type { IntakeGapDetected } from '../events.js';
import { partitionKey } from '../partition.js';
import {
  findGaps,
  gapOfRemovedPartition,
  isAnotherTopic,
  type Gap,
  type PositionReport,
  type SavedPosition,
} from '../gaps/find-gaps.js';
import { deletePosition, insertMissingPositions, lockPositions, replacePositions } from './position-rows.js';

/** Saves how far partitions have been read, and records each gap once, whoever reports it. Gives the new gaps. */
export class SavePositions extends Command<Gap[]> {
  constructor(
    readonly groupId: string,
    readonly reports: readonly PositionReport[],
    /** Runs first in the transaction, and throws if the reports no longer hold for this database. */
    readonly precondition: (tx: Session) => Promise<void>,
  ) {
    super();
  }
}

@CommandHandler(SavePositions)
export class SavePositionsHandler implements ICommandHandler<SavePositions> {
  private readonly logged = new Set<string>();

  constructor(
    private readonly store: EventStore,
    private readonly log: Log,
  ) {}

  execute({ groupId, reports, precondition }: SavePositions): Promise<Gap[]> {
    const byPartition = new Map(reports.map((report) => [partitionKey(report), report]));
    const byTopic = new Map(reports.map((report) => [report.topic, report]));
    // A group that meets a partition for the first time has lost nothing of what was deleted before.
    const firstSeen = reports.map((report) => ({ ...report, nextOffset: report.nextOffset ?? report.start }));

    return this.store.write(async (tx) => {
      await precondition(tx);
      tx.send(insertMissingPositions(groupId, firstSeen));
      const positions: SavedPosition[] = [];
      const recorded: Gap[] = [];
      for (const saved of await lockPositions(tx, groupId, [...byTopic.keys()])) {
        const [report, topic] = [byPartition.get(partitionKey(saved)), byTopic.get(saved.topic)];
        const gaps: Gap[] = [];
        if (report) {
          const found = findGaps(saved, report);
          positions.push(found.position);
          gaps.push(...found.gaps);
        } else if (topic && saved.partition >= topic.partitionCount && isAnotherTopic(saved.topicId, topic.topicId)) {
          tx.send(deletePosition(groupId, saved));
          gaps.push(gapOfRemovedPartition(saved));
        }
        for (const gap of gaps) if (await appendOnce(tx, groupId, topic?.topicId ?? null, gap)) recorded.push(gap);
      }
      tx.send(replacePositions(groupId, positions));
      for (const gap of recorded) this.logOnce(groupId, byTopic.get(gap.topic)?.topicId ?? null, gap);
      return recorded;
    });
  }

  /** Called before the commit: if that went through unanswered, the next try would find no new gap to log. */
  private logOnce(groupId: string, topicId: string | null, gap: Gap): void {
    const stream = streamOf(groupId, topicId, gap);
    if (this.logged.has(stream)) return;
    this.logged.add(stream);
    this.log.error({ group_id: groupId, ...gap }, 'Kafka records may have been lost before they were read');
  }
}

/** The stream's id follows from the gap, so a report that is repeated finds its event there. */
function streamOf(groupId: string, topicId: string | null, gap: Gap): string {
  return fromUuid('gap', uuidOf(groupId, partitionKey(gap), topicId ?? '', gap.reason, gap.from_offset));
}

async function appendOnce(tx: Append, groupId: string, topicId: string | null, gap: Gap): Promise<boolean> {
  const stream = streamOf(groupId, topicId, gap);
  if ((await readEvents(tx, { stream, limit: 1 })).length > 0) return false;
  const event: IntakeGapDetected = { type: 'IntakeGapDetected', data: { group_id: groupId, ...gap } };
  tx.append([{ ...event, stream, version: 1, accountId: null, occurredAt: tx.now, actor: 'kafka' }]);
  return true;
}
