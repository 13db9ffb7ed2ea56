import type * as Api from '../resources.js';
import { path } from '../transport.js';
import { EndpointCalls } from './endpoints.js';

/** Deliveries and their statistics. */
export abstract class DeliveryCalls extends EndpointCalls {
  /** What waits for a retry and what is owed, for each destination. */
  listUndelivered(account: string): Promise<Api.UndeliveredList> {
    return this.read(path`/v1/accounts/${account}/undelivered`);
  }

  /** Sends all of that, once each. */
  recover(account: string, scope: Api.UndeliveredScope = {}): Promise<Api.Recovered> {
    return this.write('POST', path`/v1/accounts/${account}/undelivered/recover`, scope);
  }

  /** Gives up on what is owed. */
  dismissUndelivered(account: string, scope: Api.UndeliveredScope = {}): Promise<Api.Dismissed> {
    return this.write('POST', path`/v1/accounts/${account}/undelivered/dismiss`, scope);
  }

  /** Where a message stands at each destination that it was sent to, or that missed it. */
  listMessageDestinations(account: string, messageId: string): Promise<Api.MessageDestinationList> {
    return this.read(path`/v1/accounts/${account}/messages/${messageId}/destinations`);
  }

  /** Sends one message to one of its destinations again. Read its `standing` first: it goes even if it has arrived. */
  async sendAgain(
    account: string,
    messageId: string,
    to: Pick<Api.MessageDestination, 'endpoint_id' | 'delivery_id'>,
  ): Promise<Api.NewDeliveryId> {
    if (to.delivery_id) return { delivery_id: (await this.retryDelivery(account, to.delivery_id)).id };
    return this.write('POST', path`/v1/accounts/${account}/messages/${messageId}/resend`, {
      endpoint_id: to.endpoint_id,
    });
  }

  listDeliveries(account: string, query?: Api.DeliveryQuery): Promise<Api.Page<Api.Delivery>> {
    return this.read(path`/v1/accounts/${account}/deliveries`, query);
  }

  getDelivery(account: string, id: string): Promise<Api.DeliveryDetail> {
    return this.read(path`/v1/accounts/${account}/deliveries/${id}`);
  }

  retryDelivery(account: string, id: string): Promise<Api.DeliveryDetail> {
    return this.request('POST', path`/v1/accounts/${account}/deliveries/${id}/retry`);
  }

  cancelDelivery(account: string, id: string): Promise<Api.DeliveryDetail> {
    return this.request('POST', path`/v1/accounts/${account}/deliveries/${id}/cancel`);
  }

  /** One more attempt for each delivery that matches: by default, each failed one. */
  retryDeliveries(account: string, filter: Api.RetryFilter = {}): Promise<Api.Count> {
    return this.write('POST', path`/v1/accounts/${account}/deliveries/retry`, filter);
  }

  /** The same in all accounts. */
  retryAllDeliveries(filter: Api.RetryAllFilter): Promise<Api.Count> {
    return this.write('POST', '/v1/deliveries/retry', filter);
  }

  /** The whole installation at a glance. */
  getOverview(query?: Api.OverviewQuery): Promise<Api.Overview> {
    return this.read('/v1/overview', query);
  }

  /** Lists may lack what is older than `archived_before`. */
  getArchive(): Promise<Api.ArchiveStatus> {
    return this.read('/v1/archive');
  }

  getStats(account: string, period?: Api.Period): Promise<Api.Stats> {
    return this.read(path`/v1/accounts/${account}/stats`, period);
  }

  countSkipped(account: string, period?: Api.Period): Promise<Api.SkippedStats> {
    return this.read(path`/v1/accounts/${account}/stats/skipped`, period);
  }
}
