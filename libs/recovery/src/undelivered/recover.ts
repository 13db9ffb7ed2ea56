import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { AccountCall } from '#access';
import { requireOpenEndpoint } from '#deliveries';
import { CommandOf, Database, timeOfId } from '#platform';
import { refuseRefiltered } from '../obey-filters.js';
import { recovery } from '../remedies.js';
import { Resender } from '../resender.js';
import { chunksOf, readDebts } from './scope.js';
import type { Recovered, UndeliveredScope } from './undelivered.dto.js';

/** `oldestAt` is the time of the oldest message sent. */
type Sent = Recovered & { oldestAt: Date | null };

/** Sends, once each, what waits for a retry and what is owed. */
export class Recover extends CommandOf<AccountCall & { scope: UndeliveredScope }, Sent>() {}

@CommandHandler(Recover)
export class RecoverHandler implements ICommandHandler<Recover> {
  constructor(
    private readonly database: Database,
    private readonly resender: Resender,
  ) {}

  async execute({ accountId, scope, actor }: Recover): Promise<Sent> {
    const { endpoint_id: named, since } = scope;
    const debts = await this.database.list(async (session) => {
      if (named && !scope.dry_run) await requireOpenEndpoint(session, accountId, named);
      return readDebts(session, accountId, scope);
    });
    const passedOver = named ? [] : debts.filter(({ endpoint }) => endpoint?.enabled === false);
    const open = debts.filter((debt) => !passedOver.includes(debt));
    // Asked for all at once, so that a refusal comes before anything is sent.
    const { as_of: asOf } = scope;
    if (asOf)
      await this.database.list((session) => refuseRefiltered(session, named ? [{ endpointId: named }] : open, asOf));
    let oldestAt: Date | null = null;
    const sent = await this.resender.sendAll(
      {
        chunks: () => chunksOf(this.database, accountId, open, since),
        choose: () => recovery,
        countsDisabled: named !== undefined,
        obeysFilters: true,
        onSent: ({ message }) => {
          if (!oldestAt || timeOfId(message.id) < oldestAt) oldestAt = timeOfId(message.id);
        },
      },
      scope,
      actor,
    );
    return { ...sent, disabled: passedOver.reduce((sum, { waiting, failed }) => sum + waiting + failed, 0), oldestAt };
  }
}
