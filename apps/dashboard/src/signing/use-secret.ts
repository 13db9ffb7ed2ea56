import type {
  Account,
  Client,
  Endpoint,
  IfNone,
  Precondition,
  RotatedSecret,
  Rotation,
  Secret,
  WithEtag,
} from '#client/rest';
import { useReadOnClick, type ReadOnClick } from '../session/requests.js';

/** Whose secret it is: the endpoint's own, or without one the account's. */
export interface SecretOwner {
  account: Account;
  endpoint?: Endpoint;
}

/** Reading the secret is an event in history, so it is never read just because a page is open. */
export function useSecret({ account, endpoint }: SecretOwner): ReadOnClick<WithEtag<Secret>> {
  return useReadOnClick((client) =>
    endpoint ? client.getEndpointSecret(account.id, endpoint.id) : client.getSecret(account.id),
  );
}

export function rotateSecret(
  client: Client,
  { account, endpoint }: SecretOwner,
  rotation: Rotation,
  condition: Precondition & IfNone,
): Promise<RotatedSecret> {
  return endpoint
    ? client.rotateEndpointSecret(account.id, endpoint.id, rotation, condition)
    : client.rotateSecret(account.id, rotation, condition);
}

export function endOverlap(
  client: Client,
  { account, endpoint }: SecretOwner,
  ifMatch: string | undefined,
): Promise<void> {
  return endpoint
    ? client.endEndpointOverlap(account.id, endpoint.id, { ifMatch })
    : client.endOverlap(account.id, { ifMatch });
}
