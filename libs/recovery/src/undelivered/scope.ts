import { endpointNotFound, findEndpoint, requireAccount } from '#accounts';
import { matchUndelivered, sumUndelivered, type UndeliveredSum } from '#deliveries';
import { CHUNK, pagesOf } from '#event-store';
import { InvalidInputError, type Database, type Session } from '#platform';
import { readEndpoints, type EndpointState, type JourneyKey } from '../journeys.js';
import type { UndeliveredScope } from './undelivered.dto.js';

export interface Debt extends UndeliveredSum {
  endpoint: EndpointState | null;
}

/** Nothing is owed to a deleted endpoint. */
export function debtsOf(sums: readonly UndeliveredSum[], endpoints: Map<string | null, EndpointState>): Debt[] {
  return sums
    .map((sum) => ({ ...sum, endpoint: endpoints.get(sum.endpointId) ?? null }))
    .filter(({ endpoint }) => !endpoint?.deleted);
}

/** The destinations of an account, or the one that is named, at which something waits or is owed. */
export async function readDebts(
  session: Session,
  accountId: string,
  { endpoint_id: endpointId, origin, since }: Pick<UndeliveredScope, 'endpoint_id' | 'origin' | 'since'> = {},
): Promise<Debt[]> {
  if (endpointId && origin) {
    throw new InvalidInputError([{ field: 'origin', message: "names messages' own URLs, so leave out endpoint_id" }]);
  }
  await requireAccount(session, accountId);
  if (endpointId && !(await findEndpoint(session, accountId, endpointId)))
    throw endpointNotFound(accountId, endpointId);
  const sums = await sumUndelivered(session, accountId, since);
  return debtsOf(sums, await readEndpoints(session, sums)).filter(
    (debt) => debt.endpointId === (endpointId ?? debt.endpointId) && debt.origin === (origin ?? debt.origin),
  );
}

/** Their messages, oldest first. A chunk is of one destination. */
export async function* chunksOf(
  database: Database,
  accountId: string,
  debts: readonly Debt[],
  since: Date | undefined,
): AsyncGenerator<JourneyKey[]> {
  for (const { endpointId, origin } of debts) {
    const filter = { accountId, endpointId, origin, since };
    const pages = pagesOf((cursor) =>
      database.list((session) => matchUndelivered(session, { ...filter, cursor }, CHUNK)),
    );
    for await (const ids of pages) yield ids.map((messageId) => ({ messageId, endpointId }));
  }
}
