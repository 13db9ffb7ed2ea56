import { findEndpoint, type RoutingEndpoint } from '#accounts';
import { ConflictError, isId, NotFoundError, type Session } from '#platform';

/** The account's endpoint, if something may be sent to it. */
export async function requireOpenEndpoint(
  session: Session,
  accountId: string,
  endpointId: string,
): Promise<RoutingEndpoint> {
  const endpoint = isId('ep', endpointId) ? await findEndpoint(session, accountId, endpointId) : null;
  if (!endpoint) throw new NotFoundError(`account ${accountId} has no such endpoint`);
  if (!endpoint.enabled) throw new ConflictError(`endpoint ${endpointId} is disabled; enable it first`);
  return endpoint;
}
