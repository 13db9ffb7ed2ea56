import { randomBytes } from 'node:crypto';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { ItemCall } from '#access';
import { requireOpenAccount } from '#accounts';
import { requireOpenEndpoint } from '#deliveries';
import { EventStore } from '#event-store';
import { requireEventType, sampleData, type EventType } from '#event-types';
import { CommandOf } from '#platform';
import { outgoingBody, toSeconds, type Message } from '../domain/message.js';
import { draft } from '../intake/draft.js';
import { MessageWriter } from '../intake/message-writer.js';

/** Sends a sample as a real delivery with no automatic retries, and gives the delivery's id. */
export class SendTest extends CommandOf<ItemCall & { event?: string }, string>() {}

const idOf = (value: unknown): string | null => (typeof value === 'string' ? value : null);

export function sampleMessage(accountId: string, type: EventType, now: Date): Message {
  const [event, suffix] = [type.name, randomBytes(8).toString('hex')];
  const data = sampleData(type, suffix);
  const timestamp = toSeconds(now);
  const ids = { jobId: idOf(data.job_id), batchId: idOf(data.batch_id) };
  const key = (ids.jobId ?? ids.batchId) ? null : `test_${suffix}`;
  const unset = { webhookUrl: null, itemEvents: null, batchSize: null, failed: false };
  return { event, accountId, timestamp, body: outgoingBody(event, timestamp, data), key, ...ids, ...unset };
}

@CommandHandler(SendTest)
export class SendTestHandler implements ICommandHandler<SendTest> {
  constructor(private readonly store: EventStore) {}

  execute({ accountId, id: endpointId, event, actor }: SendTest): Promise<string> {
    return this.store.write(async (tx) => {
      await requireOpenAccount(tx, accountId);
      const endpoint = await requireOpenEndpoint(tx, accountId, endpointId);
      const type = await requireEventType(tx, 'event', event ?? endpoint.eventTypes?.[0] ?? 'job.completed');
      const message = sampleMessage(accountId, type, tx.now);
      const arrival = { message, actor, ownUrl: null };
      const writer = new MessageWriter(tx);
      const sample = draft(arrival, [endpoint], tx.now, 'test');
      for (const { data } of sample.requested) data.uncounted = true;
      await writer.add([arrival], () => sample);
      writer.save();
      return writer.outcomeOf(arrival).delivery_ids.join();
    });
  }
}
