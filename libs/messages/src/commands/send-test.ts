import { randomBytes } from 'node:crypto';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { requireOpenAccount, type EventType } from '#accounts';
import { requireOpenEndpoint } from '#deliveries';
import { EventStore } from '#event-store';
import { outgoingBody, toSeconds, type Message } from '../domain/message.js';
import { sampleData } from '../domain/sample-data.js';
import { draft } from '../intake/draft.js';
import { MessageWriter } from '../intake/message-writer.js';

/** Sends a sample as a real delivery with no automatic retries, and gives the delivery's id. */
export class SendTest extends Command<string> {
  constructor(
    readonly accountId: string,
    readonly endpointId: string,
    /** By default, the first type that the endpoint wants. */
    readonly event: EventType | undefined,
    readonly actor: string,
  ) {
    super();
  }
}

export function sampleMessage(accountId: string, event: EventType, now: Date): Message {
  const data = sampleData(event, randomBytes(8).toString('hex'));
  const timestamp = toSeconds(now);
  const ids = { key: null, jobId: data.job_id ?? null, batchId: data.batch_id ?? null };
  const unset = { webhookUrl: null, itemEvents: null, batchSize: null, failed: false };
  return { event, accountId, timestamp, body: outgoingBody(event, timestamp, data), ...ids, ...unset };
}

@CommandHandler(SendTest)
export class SendTestHandler implements ICommandHandler<SendTest> {
  constructor(private readonly store: EventStore) {}

  execute({ accountId, endpointId, event, actor }: SendTest): Promise<string> {
    return this.store.write(async (tx) => {
      await requireOpenAccount(tx, accountId);
      const endpoint = await requireOpenEndpoint(tx, accountId, endpointId);
      const message = sampleMessage(accountId, event ?? endpoint.eventTypes?.[0] ?? 'job.completed', tx.now);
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
