import type * as Api from '../resources.js';
import { path } from '../transport.js';
import type { NewMessage } from '../webhooks.js';
import { BaseCalls } from './base.js';

/** Publishing, event types, messages, batches and rejected records. */
export abstract class MessageCalls extends BaseCalls {
  /**
   * Safe to repeat: a message that was recorded before is a `duplicate`. An invalid one throws. For a type that an admin
   * has added, write `publish<'document.signed'>(…)`.
   */
  publish<Added extends string = never>(message: NewMessage | NewMessage<NoInfer<Added>>): Promise<Api.Outcome> {
    return this.write('POST', '/v1/messages', message);
  }

  /** Up to 1,000 messages, with their outcomes in the same order. An invalid one does not hold up the others. */
  async publishMany<Added extends string = never>(
    messages: readonly (NewMessage | NewMessage<NoInfer<Added>>)[],
  ): Promise<Api.Outcomes['data']> {
    return (await this.write<Api.Outcomes>('POST', '/v1/messages', messages)).data;
  }

  async listEventTypes(): Promise<Api.EventTypeDefinition[]> {
    return (await this.read<{ data: Api.EventTypeDefinition[] }>('/v1/event-types')).data;
  }

  getEventType(name: string): Promise<Api.EventTypeDefinition> {
    return this.read(path`/v1/event-types/${name}`);
  }

  /** Replaces the whole definition. A change that could break a receiver is a 409, unless `breaking` is true. */
  putEventType(name: string, definition: Api.NewEventType): Promise<Api.EventTypeDefinition> {
    return this.write('PUT', path`/v1/event-types/${name}`, definition);
  }

  /** The messages that go with a job, batch, message or delivery id, in any account. */
  findMessages(query: Api.MessageSearch): Promise<Api.FoundMessages> {
    return this.read('/v1/messages', query);
  }

  listMessages(account: string, query?: Api.MessageQuery): Promise<Api.MessagePage> {
    return this.read(path`/v1/accounts/${account}/messages`, query);
  }

  getMessage(account: string, id: string): Promise<Api.MessageDetail> {
    return this.read(path`/v1/accounts/${account}/messages/${id}`);
  }

  /** Oldest first. `next_cursor` is the next call's `after`, and is never null, so this is not for `paginate`. */
  readFeed(account: string, query?: Api.FeedQuery): Promise<Api.FeedPage> {
    return this.read(path`/v1/accounts/${account}/feed`, query);
  }

  resendMessage(account: string, id: string, to: Api.ResendRequest): Promise<Api.NewDeliveryId> {
    return this.write('POST', path`/v1/accounts/${account}/messages/${id}/resend`, to);
  }

  getBatch(account: string, id: string): Promise<Api.Batch> {
    return this.read(path`/v1/accounts/${account}/batches/${id}`);
  }

  /** The open batches of all accounts, oldest first. With `until`, those that may be stuck. */
  listBatches(query?: Api.BatchQuery): Promise<Api.Page<Api.Batch>> {
    return this.read('/v1/batches', query);
  }

  /** Sends `batch.completed` with the counts so far. For a batch that has had it, the outcome is `duplicate`. */
  completeBatch(account: string, id: string): Promise<Api.Outcome> {
    return this.request('POST', path`/v1/accounts/${account}/batches/${id}/complete`);
  }

  /** An admin gets the records' bytes too, which history notes, unless `raw` is false. */
  listRejectedMessages(query?: Api.RejectedMessageQuery): Promise<Api.Page<Api.RejectedMessage>> {
    return this.read('/v1/rejected-messages', query);
  }

  getRejectedMessage(id: string, query?: Api.RawQuery): Promise<Api.RejectedMessage> {
    return this.read(path`/v1/rejected-messages/${id}`, query);
  }

  /**
   * Takes the record in again, as it is or corrected. Check `status`: one that is `rejected` again stays open.
   * A string is the corrected message's JSON, and is sent as it is, so that no number in it is rounded.
   */
  redriveRejectedMessage(id: string, request: Api.RedriveRequest | string = {}): Promise<Api.RedriveOutcome> {
    const body = typeof request === 'string' ? `{"message":${request}}` : JSON.stringify(request);
    return this.request('POST', path`/v1/rejected-messages/${id}/redrive`, { body });
  }

  dismissRejectedMessage(id: string): Promise<Api.RejectedMessage> {
    return this.request('POST', path`/v1/rejected-messages/${id}/dismiss`);
  }

  /** Redrives each open record that matches, as it is. */
  redriveRejectedMessages(filter: Api.RejectedMessageSelection): Promise<Api.RedriveCounts> {
    return this.write('POST', '/v1/rejected-messages/redrive', filter);
  }

  /** Closes each open record that matches. It cannot be undone. */
  dismissRejectedMessages(filter: Api.RejectedMessageSelection): Promise<Api.Count> {
    return this.write('POST', '/v1/rejected-messages/dismiss', filter);
  }
}
