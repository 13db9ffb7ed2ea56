import { Command, CommandBus, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { accountStream } from '#accounts';
import { decideRollback, RecordRollback, type Rollback, type RollbackEvidence } from '#event-store';
import { Clock, Database, Settings } from '#platform';
import type { Change } from './changes/change.js';
import type { Plan } from './changes/plan-repeats.js';
import { Repeater } from './changes/repeater.js';

export interface Mending extends Plan {
  /** As it stands before any account is paused. */
  rollback: Rollback;
  wasOnRecord: boolean;
  hasWitnesses: boolean;
  hasArchive: boolean;
}

/** Records the rollback, repeats what it undid, and pauses the accounts that would get the wrong thing. */
export class MendRollback extends Command<Mending> {
  constructor(
    readonly evidence: RollbackEvidence,
    readonly lost: readonly Change[],
    readonly dryRun: boolean,
  ) {
    super();
  }
}

@CommandHandler(MendRollback)
export class MendRollbackHandler implements ICommandHandler<MendRollback> {
  constructor(
    private readonly database: Database,
    private readonly repeater: Repeater,
    private readonly commands: CommandBus,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  async execute({ evidence, lost, dryRun }: MendRollback): Promise<Mending> {
    const plan = await this.repeater.plan(lost);
    const { rollback, event } = await this.database.list((session) =>
      decideRollback(session, evidence, this.clock.now()),
    );
    const mending = {
      ...plan,
      rollback,
      wasOnRecord: event?.type !== 'HistoryRolledBack',
      hasWitnesses: this.settings.proofs.witnesses.length > 0,
      hasArchive: this.settings.archive !== null,
    };
    if (dryRun) return mending;

    mending.rollback = await this.commands.execute(new RecordRollback(evidence, false));
    const pausedAccounts = [...new Set(plan.values.map(({ accountId }) => accountId))];
    for (const accountId of pausedAccounts) await this.repeater.pause(accountId);
    // Only now, so that a run which was interrupted pauses the rest, and a later one leaves the resumed alone.
    await this.commands.execute(new RecordRollback({ ...evidence, pausedAccounts }, false));
    // A pause with an end must not take the place of one that waits for a person.
    const wouldShorten = ({ action, stream }: Change): boolean =>
      action === 'paused' && [...pausedAccounts, ...rollback.pausedAccounts].some((id) => accountStream(id) === stream);
    await this.repeater.repeat(plan.withdrawals.filter((withdrawal) => !wouldShorten(withdrawal)));
    return mending;
  }
}
