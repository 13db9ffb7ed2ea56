import type { Account, Client, Endpoint, RotatedSecret, Rotation, Secret, WithEtag } from '#client/rest';
import { useReadOnClick, type ReadOnClick } from '../session/requests.js';
import { isStale } from '../session/stale.js';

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
  ifMatch: string | undefined,
): Promise<RotatedSecret> {
  const rotating = endpoint
    ? client.rotateEndpointSecret(account.id, endpoint.id, rotation, { ifMatch })
    : client.rotateSecret(account.id, rotation, { ifMatch });
  return rotating.catch(explainStaleSecret);
}

export function endOverlap(
  client: Client,
  { account, endpoint }: SecretOwner,
  ifMatch: string | undefined,
): Promise<void> {
  const ending = endpoint
    ? client.endEndpointOverlap(account.id, endpoint.id, { ifMatch })
    : client.endOverlap(account.id, { ifMatch });
  return ending.catch(explainStaleSecret);
}

function explainStaleSecret(error: unknown): never {
  if (!isStale(error)) throw error;
  throw new Error(
    'The secret has changed since you opened this, so nothing was done. Close this to see how it stands now.',
    { cause: error },
  );
}
