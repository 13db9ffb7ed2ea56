import type * as Api from '../resources.js';
import { path } from '../transport.js';
import { MessageCalls } from './messages.js';

/** Accounts, their secrets, and keys. */
export abstract class AccountCalls extends MessageCalls {
  listAccounts(query?: Api.AccountQuery): Promise<Api.Page<Api.Account>> {
    return this.read('/v1/accounts', query);
  }

  getAccount(account: string): Promise<Api.Account> {
    return this.read(path`/v1/accounts/${account}`);
  }

  /** Creates the account, or updates it. */
  putAccount(account: string, changes: Api.AccountChanges = {}): Promise<Api.SavedAccount> {
    return this.write('PUT', path`/v1/accounts/${account}`, changes);
  }

  /** Creates the account. If it exists, the answer is 412 and it stays as it is. */
  createAccount(account: string, fields: Api.AccountChanges = {}): Promise<Api.SavedAccount> {
    return this.write('PUT', path`/v1/accounts/${account}`, fields, { ifNoneMatch: '*' });
  }

  /** Messages are still routed, and their deliveries wait without using up a retry. */
  pauseAccount(account: string, pause: Api.Pause = {}, { ifNoneMatch }: Api.IfNone = {}): Promise<Api.Account> {
    return this.write('POST', path`/v1/accounts/${account}/pause`, pause, { ifNoneMatch });
  }

  resumeAccount(account: string): Promise<Api.Account> {
    return this.request('POST', path`/v1/accounts/${account}/resume`);
  }

  /** Cancels what is due, stops the account's keys and erases its data. It cannot be undone. */
  closeAccount(account: string): Promise<void> {
    return this.request('DELETE', path`/v1/accounts/${account}`);
  }

  getSecret(account: string): Promise<Api.WithEtag<Api.Secret>> {
    return this.withEtag('GET', path`/v1/accounts/${account}/secret`);
  }

  rotateSecret(
    account: string,
    rotation: Api.Rotation = {},
    { ifMatch }: Api.Precondition = {},
  ): Promise<Api.WithEtag<Api.RotatedSecret>> {
    return this.withEtag('POST', path`/v1/accounts/${account}/secret/rotate`, {
      body: JSON.stringify(rotation),
      ifMatch,
    });
  }

  /** Stops the previous secret from signing, and keeps the new one. */
  endOverlap(account: string, { ifMatch }: Api.Precondition = {}): Promise<void> {
    return this.request('DELETE', path`/v1/accounts/${account}/secret/previous`, { ifMatch });
  }

  /** The key that verifies `v1a` signatures. It is 404 while `public_key_signatures` is off. */
  getPublicKey(account: string): Promise<Api.PublicKey> {
    return this.read(path`/v1/accounts/${account}/public-key`);
  }

  /** Erases the bodies, responses and per-request URLs of messages with nothing still due. It cannot be undone. */
  erasePayloads(account: string, query: Api.Erasure): Promise<void> {
    return this.request('DELETE', path`/v1/accounts/${account}/payloads`, { query });
  }

  /** The role and account of this client's key. */
  getMe(): Promise<Api.Me> {
    return this.read('/v1/me');
  }

  /** Ends this client's key, if it comes from a sign-in with the company's account. */
  endSession(): Promise<void> {
    return this.request('DELETE', '/v1/me/session');
  }

  listApiKeys(query?: Api.ApiKeyQuery): Promise<Api.Page<Api.ApiKey>> {
    return this.read('/v1/api-keys', query);
  }

  createApiKey(key: Api.NewApiKey): Promise<Api.CreatedApiKey> {
    return this.write('POST', '/v1/api-keys', key);
  }

  revokeApiKey(id: string): Promise<void> {
    return this.request('DELETE', path`/v1/api-keys/${id}`);
  }

  createDashboardLink(account: string, link: Api.NewDashboardLink = {}): Promise<Api.DashboardLink> {
    return this.write('POST', path`/v1/accounts/${account}/dashboard-links`, link);
  }
}
