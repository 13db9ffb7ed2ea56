import type * as Api from './resources.js';
import { path, Transport, type Call, type ClientOptions, type Method } from './transport.js';
import type { NewMessage } from './webhooks.js';

/**
 * One method for each route. A refusal throws `ApiError`; no answer throws `ConnectionError`.
 * A call is repeated only when the service asks it to wait.
 */
export class Client {
  readonly #options: ClientOptions;
  readonly #transport: Transport;
  #everyCall: Pick<Call, 'signal' | 'idempotencyKey'> = {};

  constructor(options: ClientOptions) {
    this.#options = options;
    this.#transport = new Transport(options);
  }

  get url(): string {
    return this.#transport.url;
  }

  /** A client whose calls end when `signal` is aborted. */
  withSignal(signal: AbortSignal): Client {
    return this.#with({ signal });
  }

  /**
   * A client for one action, whose POST carries this key. After a `ConnectionError`, repeat the call with the same
   * key: it is carried out once, and gives the first answer. Other clients make a new key for each call.
   */
  withIdempotencyKey(idempotencyKey: string): Client {
    if (!/^[ -~]{1,255}$/.test(idempotencyKey)) {
      throw new TypeError('An idempotency key must be 1 to 255 printable ASCII characters.');
    }
    return this.#with({ idempotencyKey });
  }

  /** Any call, for JSON that is text already or a route that this version does not know. */
  async request<Result>(method: Method, route: string, call: Call = {}): Promise<Result> {
    return (await this.#transport.call<Result>(method, route, { ...this.#everyCall, ...call })).body;
  }

  /** Safe to repeat: a message that was recorded before is a `duplicate`. An invalid one throws. */
  publish(message: NewMessage): Promise<Api.Outcome> {
    return this.#write('POST', '/v1/messages', message);
  }

  /** Up to 1,000 messages, with their outcomes in the same order. An invalid one does not hold up the others. */
  async publishMany(messages: readonly NewMessage[]): Promise<Api.Outcomes['data']> {
    return (await this.#write<Api.Outcomes>('POST', '/v1/messages', messages)).data;
  }

  /** The messages that go with a job, batch, message or delivery id, in any account. */
  findMessages(query: Api.MessageSearch): Promise<Api.FoundMessages> {
    return this.#read('/v1/messages', query);
  }

  listMessages(account: string, query?: Api.MessageQuery): Promise<Api.Page<Api.Message>> {
    return this.#read(path`/v1/accounts/${account}/messages`, query);
  }

  getMessage(account: string, id: string): Promise<Api.MessageDetail> {
    return this.#read(path`/v1/accounts/${account}/messages/${id}`);
  }

  resendMessage(account: string, id: string, to: Api.ResendRequest): Promise<Api.NewDeliveryId> {
    return this.#write('POST', path`/v1/accounts/${account}/messages/${id}/resend`, to);
  }

  getBatch(account: string, id: string): Promise<Api.Batch> {
    return this.#read(path`/v1/accounts/${account}/batches/${id}`);
  }

  /** The open batches of all accounts, oldest first. With `until`, those that may be stuck. */
  listBatches(query?: Api.BatchQuery): Promise<Api.Page<Api.Batch>> {
    return this.#read('/v1/batches', query);
  }

  /** Sends `batch.completed` with the counts so far. For a batch that has had it, the outcome is `duplicate`. */
  completeBatch(account: string, id: string): Promise<Api.Outcome> {
    return this.request('POST', path`/v1/accounts/${account}/batches/${id}/complete`);
  }

  /** An admin gets the records' bytes too, which history notes, unless `raw` is false. */
  listRejectedMessages(query?: Api.RejectedMessageQuery): Promise<Api.Page<Api.RejectedMessage>> {
    return this.#read('/v1/rejected-messages', query);
  }

  getRejectedMessage(id: string, query?: Api.RawQuery): Promise<Api.RejectedMessage> {
    return this.#read(path`/v1/rejected-messages/${id}`, query);
  }

  /** Takes the record in again, as it is or corrected. Check `status`: one that is `rejected` again stays open. */
  redriveRejectedMessage(id: string, request: Api.RedriveRequest = {}): Promise<Api.RedriveOutcome> {
    return this.#write('POST', path`/v1/rejected-messages/${id}/redrive`, request);
  }

  dismissRejectedMessage(id: string): Promise<Api.RejectedMessage> {
    return this.request('POST', path`/v1/rejected-messages/${id}/dismiss`);
  }

  /** Redrives each open record that matches, as it is. */
  redriveRejectedMessages(filter: Api.RejectedMessageSelection): Promise<Api.RedriveCounts> {
    return this.#write('POST', '/v1/rejected-messages/redrive', filter);
  }

  /** Closes each open record that matches. It cannot be undone. */
  dismissRejectedMessages(filter: Api.RejectedMessageSelection): Promise<Api.Count> {
    return this.#write('POST', '/v1/rejected-messages/dismiss', filter);
  }

  listAccounts(query?: Api.AccountQuery): Promise<Api.Page<Api.Account>> {
    return this.#read('/v1/accounts', query);
  }

  getAccount(account: string): Promise<Api.Account> {
    return this.#read(path`/v1/accounts/${account}`);
  }

  /** Creates the account, or updates it. */
  putAccount(account: string, changes: Api.AccountChanges = {}): Promise<Api.SavedAccount> {
    return this.#write('PUT', path`/v1/accounts/${account}`, changes);
  }

  /** Creates the account. If it exists, the answer is 412 and it stays as it is. */
  createAccount(account: string, fields: Api.AccountChanges = {}): Promise<Api.SavedAccount> {
    return this.#write('PUT', path`/v1/accounts/${account}`, fields, { ifNoneMatch: '*' });
  }

  /** Messages are still routed, and their deliveries wait without using up a retry. */
  pauseAccount(account: string, pause: Api.Pause = {}): Promise<Api.Account> {
    return this.#write('POST', path`/v1/accounts/${account}/pause`, pause);
  }

  resumeAccount(account: string): Promise<Api.Account> {
    return this.request('POST', path`/v1/accounts/${account}/resume`);
  }

  /** Cancels what is due, stops the account's keys and erases its data. It cannot be undone. */
  closeAccount(account: string): Promise<void> {
    return this.request('DELETE', path`/v1/accounts/${account}`);
  }

  getSecret(account: string): Promise<Api.WithEtag<Api.Secret>> {
    return this.#withEtag('GET', path`/v1/accounts/${account}/secret`);
  }

  rotateSecret(
    account: string,
    rotation: Api.Rotation = {},
    { ifMatch }: Api.Precondition = {},
  ): Promise<Api.WithEtag<Api.RotatedSecret>> {
    return this.#withEtag('POST', path`/v1/accounts/${account}/secret/rotate`, {
      body: JSON.stringify(rotation),
      ifMatch,
    });
  }

  /** Stops the previous secret from signing, and keeps the new one. */
  endOverlap(account: string, { ifMatch }: Api.Precondition = {}): Promise<void> {
    return this.request('DELETE', path`/v1/accounts/${account}/secret/previous`, { ifMatch });
  }

  /** Erases the bodies, responses and per-request URLs of messages with nothing still due. It cannot be undone. */
  erasePayloads(account: string, query: Api.Erasure): Promise<void> {
    return this.request('DELETE', path`/v1/accounts/${account}/payloads`, { query });
  }

  listEndpoints(account: string, query?: Api.PageQuery): Promise<Api.Page<Api.Endpoint>> {
    return this.#read(path`/v1/accounts/${account}/endpoints`, query);
  }

  createEndpoint(account: string, endpoint: Api.NewEndpoint): Promise<Api.Endpoint> {
    return this.#write('POST', path`/v1/accounts/${account}/endpoints`, endpoint);
  }

  getEndpoint(account: string, id: string): Promise<Api.Endpoint> {
    return this.#read(path`/v1/accounts/${account}/endpoints/${id}`);
  }

  updateEndpoint(
    account: string,
    id: string,
    changes: Api.EndpointChanges,
    { ifMatch }: Api.Precondition = {},
  ): Promise<Api.Endpoint> {
    return this.#write('PATCH', path`/v1/accounts/${account}/endpoints/${id}`, changes, { ifMatch });
  }

  deleteEndpoint(account: string, id: string, { ifMatch }: Api.Precondition = {}): Promise<void> {
    return this.request('DELETE', path`/v1/accounts/${account}/endpoints/${id}`, { ifMatch });
  }

  pauseEndpoint(account: string, id: string, pause: Api.Pause = {}): Promise<Api.Endpoint> {
    return this.#write('POST', path`/v1/accounts/${account}/endpoints/${id}/pause`, pause);
  }

  resumeEndpoint(account: string, id: string): Promise<Api.Endpoint> {
    return this.request('POST', path`/v1/accounts/${account}/endpoints/${id}/resume`);
  }

  testEndpoint(account: string, id: string, test: Api.TestRequest = {}): Promise<Api.NewDeliveryId> {
    return this.#write('POST', path`/v1/accounts/${account}/endpoints/${id}/test`, test);
  }

  /** Sends the endpoint what it missed in a period. */
  replayEndpoint(account: string, id: string, period: Api.ReplayRequest): Promise<Api.Count> {
    return this.#write('POST', path`/v1/accounts/${account}/endpoints/${id}/replay`, period);
  }

  /** Sends the endpoint, once each, what it has missed since its outage began. */
  recoverEndpoint(account: string, id: string, request: Api.RecoverRequest = {}): Promise<Api.Recovery> {
    return this.#write('POST', path`/v1/accounts/${account}/endpoints/${id}/recover`, request);
  }

  /** The endpoints and origins whose last attempt failed. */
  listFailingDestinations(account: string): Promise<Api.Page<Api.FailingDestination>> {
    return this.#read(path`/v1/accounts/${account}/failing-destinations`);
  }

  /** The same in all accounts, the most waiting first. */
  listAllFailingDestinations(query?: Api.FailingDestinationQuery): Promise<Api.Page<Api.FailingDestination>> {
    return this.#read('/v1/failing-destinations', query);
  }

  listDeliveries(account: string, query?: Api.DeliveryQuery): Promise<Api.Page<Api.Delivery>> {
    return this.#read(path`/v1/accounts/${account}/deliveries`, query);
  }

  getDelivery(account: string, id: string): Promise<Api.DeliveryDetail> {
    return this.#read(path`/v1/accounts/${account}/deliveries/${id}`);
  }

  retryDelivery(account: string, id: string): Promise<Api.DeliveryDetail> {
    return this.request('POST', path`/v1/accounts/${account}/deliveries/${id}/retry`);
  }

  cancelDelivery(account: string, id: string): Promise<Api.DeliveryDetail> {
    return this.request('POST', path`/v1/accounts/${account}/deliveries/${id}/cancel`);
  }

  /** One more attempt for each delivery that matches: by default, each failed one. */
  retryDeliveries(account: string, filter: Api.RetryFilter = {}): Promise<Api.Count> {
    return this.#write('POST', path`/v1/accounts/${account}/deliveries/retry`, filter);
  }

  /** The same in all accounts. */
  retryAllDeliveries(filter: Api.RetryAllFilter): Promise<Api.Count> {
    return this.#write('POST', '/v1/deliveries/retry', filter);
  }

  /** The whole installation at a glance. */
  getOverview(query?: Api.OverviewQuery): Promise<Api.Overview> {
    return this.#read('/v1/overview', query);
  }

  /** Lists may lack what is older than `archived_before`. */
  getArchive(): Promise<Api.ArchiveStatus> {
    return this.#read('/v1/archive');
  }

  getStats(account: string, period?: Api.Period): Promise<Api.Stats> {
    return this.#read(path`/v1/accounts/${account}/stats`, period);
  }

  countSkipped(account: string, period?: Api.Period): Promise<Api.SkippedStats> {
    return this.#read(path`/v1/accounts/${account}/stats/skipped`, period);
  }

  /** The role and account of this client's key. */
  getMe(): Promise<Api.Me> {
    return this.#read('/v1/me');
  }

  listApiKeys(query?: Api.ApiKeyQuery): Promise<Api.Page<Api.ApiKey>> {
    return this.#read('/v1/api-keys', query);
  }

  createApiKey(key: Api.NewApiKey): Promise<Api.CreatedApiKey> {
    return this.#write('POST', '/v1/api-keys', key);
  }

  revokeApiKey(id: string): Promise<void> {
    return this.request('DELETE', path`/v1/api-keys/${id}`);
  }

  createDashboardLink(account: string, link: Api.NewDashboardLink = {}): Promise<Api.DashboardLink> {
    return this.#write('POST', path`/v1/accounts/${account}/dashboard-links`, link);
  }

  /** Oldest first. `next_cursor` is the next call's `after`, or its `before` with `order: 'desc'`. */
  listEvents(query?: Api.AuditEventQuery): Promise<Api.Page<Api.AuditEvent>> {
    return this.#read('/v1/audit/events', query);
  }

  /** The keys among up to 100 `actor`s of events, revoked and expired ones too. */
  async listActors(ids: readonly string[]): Promise<Api.Actor[]> {
    if (ids.length === 0) return [];
    return (await this.#read<{ data: Api.Actor[] }>('/v1/audit/actors', { ids: ids.join() })).data;
  }

  /** A delivery folded from its events alone, now or as it stood at `as_of`. */
  getDeliveryHistory(id: string, query?: Api.DeliveryHistoryQuery): Promise<Api.DeliveryHistory> {
    return this.#read(path`/v1/audit/deliveries/${id}`, query);
  }

  /** One page of the lines of an export file. */
  exportEvents(query: Api.ExportQuery): Promise<Api.ExportPage> {
    return this.#read('/v1/audit/export', query);
  }

  getCheckpoint(): Promise<Api.Checkpoint> {
    return this.#read('/v1/audit/checkpoint');
  }

  getInclusionProof(query: Api.InclusionQuery): Promise<Api.InclusionProof> {
    return this.#read('/v1/audit/proofs/inclusion', query);
  }

  getConsistencyProof(query: Api.ConsistencyQuery): Promise<Api.ConsistencyProof> {
    return this.#read('/v1/audit/proofs/consistency', query);
  }

  #read<Result>(route: string, query?: object): Promise<Result> {
    return this.request('GET', route, { query });
  }

  #write<Result>(method: Method, route: string, body: object, call: Call = {}): Promise<Result> {
    return this.request(method, route, { ...call, body: JSON.stringify(body) });
  }

  async #withEtag<Result>(method: Method, route: string, call: Call = {}): Promise<Api.WithEtag<Result>> {
    const { body, headers } = await this.#transport.call<Result>(method, route, { ...this.#everyCall, ...call });
    // A proxy that compresses the answer marks its ETag as weak, and If-Match takes no weak one.
    return { ...body, etag: headers.get('etag')?.replace(/^W\//, '') };
  }

  #with(everyCall: Pick<Call, 'signal' | 'idempotencyKey'>): Client {
    const client = new Client(this.#options);
    client.#everyCall = { ...this.#everyCall, ...everyCall };
    return client;
  }
}
