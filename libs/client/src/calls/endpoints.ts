import type * as Api from '../resources.js';
import { path } from '../transport.js';
import { AccountCalls } from './accounts.js';

/** Endpoints, their secrets and their health. */
export abstract class EndpointCalls extends AccountCalls {
  listEndpoints(account: string, query?: Api.PageQuery): Promise<Api.Page<Api.Endpoint>> {
    return this.read(path`/v1/accounts/${account}/endpoints`, query);
  }

  createEndpoint(account: string, endpoint: Api.NewEndpoint): Promise<Api.SavedEndpoint> {
    return this.write('POST', path`/v1/accounts/${account}/endpoints`, endpoint);
  }

  /** Saves and sends nothing. */
  previewEndpoint(account: string, settings: Api.PreviewRequest): Promise<Api.Preview> {
    return this.request('POST', path`/v1/accounts/${account}/endpoints/preview`, { body: JSON.stringify(settings) });
  }

  getEndpoint(account: string, id: string): Promise<Api.Endpoint> {
    return this.read(path`/v1/accounts/${account}/endpoints/${id}`);
  }

  updateEndpoint(
    account: string,
    id: string,
    changes: Api.EndpointChanges,
    { ifMatch }: Api.Precondition = {},
  ): Promise<Api.SavedEndpoint> {
    return this.write('PATCH', path`/v1/accounts/${account}/endpoints/${id}`, changes, { ifMatch });
  }

  deleteEndpoint(account: string, id: string, { ifMatch }: Api.Precondition = {}): Promise<void> {
    return this.request('DELETE', path`/v1/accounts/${account}/endpoints/${id}`, { ifMatch });
  }

  /** It is 404 for an endpoint with no secret of its own. */
  getEndpointSecret(account: string, id: string): Promise<Api.WithEtag<Api.Secret>> {
    return this.withEtag('GET', path`/v1/accounts/${account}/endpoints/${id}/secret`);
  }

  /** An endpoint with no secret of its own gets one, and the account's signs too during the overlap. */
  rotateEndpointSecret(
    account: string,
    id: string,
    rotation: Api.Rotation = {},
    { ifMatch, ifNoneMatch }: Api.Precondition & Api.IfNone = {},
  ): Promise<Api.WithEtag<Api.RotatedSecret>> {
    return this.withEtag('POST', path`/v1/accounts/${account}/endpoints/${id}/secret/rotate`, {
      body: JSON.stringify(rotation),
      ifMatch,
      ifNoneMatch,
    });
  }

  endEndpointOverlap(account: string, id: string, { ifMatch }: Api.Precondition = {}): Promise<void> {
    return this.request('DELETE', path`/v1/accounts/${account}/endpoints/${id}/secret/previous`, { ifMatch });
  }

  pauseEndpoint(
    account: string,
    id: string,
    pause: Api.Pause = {},
    { ifNoneMatch }: Api.IfNone = {},
  ): Promise<Api.Endpoint> {
    return this.write('POST', path`/v1/accounts/${account}/endpoints/${id}/pause`, pause, { ifNoneMatch });
  }

  resumeEndpoint(account: string, id: string): Promise<Api.Endpoint> {
    return this.request('POST', path`/v1/accounts/${account}/endpoints/${id}/resume`);
  }

  testEndpoint(account: string, id: string, test: Api.TestRequest = {}): Promise<Api.NewDeliveryId> {
    return this.write('POST', path`/v1/accounts/${account}/endpoints/${id}/test`, test);
  }

  /** Sends the endpoint what it missed in a period. */
  replayEndpoint(account: string, id: string, period: Api.ReplayRequest): Promise<Api.Count> {
    return this.write('POST', path`/v1/accounts/${account}/endpoints/${id}/replay`, period);
  }

  /** As `recover` for one endpoint. With `since`, it also sends what the endpoint was never sent. */
  recoverEndpoint(account: string, id: string, request: Api.RecoverRequest = {}): Promise<Api.Recovery> {
    return this.write('POST', path`/v1/accounts/${account}/endpoints/${id}/recover`, request);
  }

  /** The endpoints and origins whose last attempt failed. */
  listFailingDestinations(account: string): Promise<Api.Page<Api.FailingDestination>> {
    return this.read(path`/v1/accounts/${account}/failing-destinations`);
  }

  /** The same in all accounts, the most waiting first. */
  listAllFailingDestinations(query?: Api.FailingDestinationQuery): Promise<Api.Page<Api.FailingDestination>> {
    return this.read('/v1/failing-destinations', query);
  }
}
