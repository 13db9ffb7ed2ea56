import { Command, CommandBus, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { ErasePayloads } from '#erasure';
import { Database, NotFoundError } from '#platform';

const SAVE = `
  INSERT INTO repeated_erasures AS r (account_id, before, asked_at) VALUES ($1, $2, $3)
  ON CONFLICT (account_id) DO UPDATE
  SET before = greatest(r.before, $2), asked_at = least(r.asked_at, $3), spared = true, began_at = NULL, due_at = now()`;

/** Erases what can be erased now. `FinishErasures` takes what is due to be sent again, or yet to be read again. */
export class RepeatErasure extends Command<void> {
  constructor(
    readonly accountId: string,
    readonly before: Date,
    readonly askedAt: Date,
  ) {
    super();
  }
}

/** Gives whether a message had to be spared. An account that the rollback took has nothing to erase yet. */
export async function eraseBefore(commands: CommandBus, accountId: string, before: Date): Promise<boolean> {
  try {
    return (await commands.execute(new ErasePayloads({ accountId, before, actor: 'system' }))).kept > 0;
  } catch (error) {
    if (error instanceof NotFoundError) return false;
    throw error;
  }
}

@CommandHandler(RepeatErasure)
export class RepeatErasureHandler implements ICommandHandler<RepeatErasure> {
  constructor(
    private readonly database: Database,
    private readonly commands: CommandBus,
  ) {}

  async execute({ accountId, before, askedAt }: RepeatErasure): Promise<void> {
    await this.database.run({ text: SAVE, values: [accountId, before, askedAt] });
    await eraseBefore(this.commands, accountId, before);
  }
}
