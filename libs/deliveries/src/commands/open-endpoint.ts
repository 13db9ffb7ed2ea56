import { endpointNotFound, findEndpoint, type RoutingEndpoint } from '#accounts';
import { ConflictError, type Session } from '#platform';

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
