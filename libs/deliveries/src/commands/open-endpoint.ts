import { endpointNotFound, ENDPOINTS, findEndpoint, type RoutingEndpoint } from '#accounts';
import { ConflictError, NotFoundError, toUuid, type Session } from '#platform';

/** The account's endpoint, if something may be sent to it. */
export async function requireOpenEndpoint(
  session: Session,
  accountId: string,
  endpointId: string,
): Promise<RoutingEndpoint> {
  const endpoint = await findEndpoint(session, accountId, endpointId);
  if (!endpoint) throw endpointNotFound(accountId, endpointId);
  if (!endpoint.enabled) throw new ConflictError(`endpoint ${endpointId} is disabled; enable it first`);
  return endpoint;
}

export async function ownerOfEndpoint(session: Session, endpointId: string): Promise<string> {
  const text = `SELECT account_id FROM ${ENDPOINTS} AS e WHERE id = $1`;
  const [row] = await session.query<{ account_id: string }>(text, [toUuid(endpointId)]);
  if (!row) throw new NotFoundError(`No account has an endpoint ${endpointId}.`);
  return row.account_id;
}
