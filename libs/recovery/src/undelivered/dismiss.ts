import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { AccountCall } from '#access';
import { markDismissed, standingOf, type Journey } from '#deliveries';
import { BulkWalk, type Append, type BulkCount } from '#event-store';
import { CommandOf, Database, newId, timeOfId } from '#platform';
import { readJourneys, type JourneyKey, type StoredJourney } from '../journeys.js';
import { chooseAsOf } from '../remedies.js';
import type { UndeliveredDismissedFact } from './events.js';
import { chunksOf, readDebts } from './scope.js';
import type { UndeliveredScope } from './undelivered.dto.js';

/** Withdraws what is owed. What waits for a retry keeps its schedule. */
export class Dismiss extends CommandOf<AccountCall & { scope: UndeliveredScope }, BulkCount>() {}

function dismissal(journey: Journey): true | null {
  return standingOf(journey) === 'owed' || null;
}

/** For journeys to one destination. */
function dismiss(tx: Append, journeys: readonly StoredJourney[], { accountId, actor }: Dismiss): void {
  const { endpoint, deliveries } = journeys[0] ?? {};
  const destination = endpoint ? { endpoint_id: endpoint.id } : { origin: deliveries?.[0]?.delivery.origin };
  const fact: UndeliveredDismissedFact = {
    type: 'UndeliveredDismissed',
    data: { ...destination, message_ids: journeys.map(({ message }) => message.id) },
  };
  markDismissed(tx, endpoint?.id ?? null, fact.data.message_ids);
  tx.append([{ stream: newId('dis', tx.now), version: 1, accountId, occurredAt: tx.now, actor, ...fact }]);
}

@CommandHandler(Dismiss)
export class DismissHandler implements ICommandHandler<Dismiss> {
  constructor(
    private readonly database: Database,
    private readonly walk: BulkWalk,
  ) {}

  async execute(command: Dismiss): Promise<BulkCount> {
    const { accountId, scope } = command;
    const debts = await this.database.list((session) => readDebts(session, accountId, scope));
    return this.walk.run<JourneyKey, StoredJourney>(
      {
        chunks: () => chunksOf(this.database, accountId, debts, scope.since),
        plan: async (pass, keys, asOf) =>
          (await readJourneys(pass, keys)).filter(
            (journey) => timeOfId(journey.message.id) <= asOf && chooseAsOf(dismissal, journey, asOf),
          ),
        apply: (tx, journeys) => dismiss(tx, journeys, command),
      },
      scope,
    );
  }
}
