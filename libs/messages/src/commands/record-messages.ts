import { Command, CommandHandler, EventBus, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore } from '#event-store';
import { Batcher, Cipher, halving, isRefusedData, postgresError, UnavailableError } from '#platform';
import { validateMessage, type MessageContext, type Validation } from '../domain/validate-message.js';
import type { Arrival } from '../intake/draft.js';
import { OwnUrls } from '../intake/own-urls.js';
import { recordArrivals, TooManyDeliveries } from '../intake/record-arrivals.js';
import type { Outcome } from '../intake/recording.js';

const LARGEST_SMALL_CALL = 50;
const MOST_WAITING = 20_000;

export interface IncomingMessage extends MessageContext {
  /** What JSON.parse gave. */
  value: unknown;
  actor: string;
}

/** From a caller that cannot hold all of its parsed values at once, and so has validated each as it went. */
export interface ValidatedMessage {
  validation: Validation;
  actor: string;
}

/** The one way in, for Kafka and HTTP alike. Gives an outcome for each message, in order, after the commit. */
export class RecordMessages extends Command<Outcome[]> {
  constructor(readonly messages: readonly (IncomingMessage | ValidatedMessage)[]) {
    super();
  }
}

export class MessagesRecorded {
  constructor(
    readonly messages: readonly (IncomingMessage | ValidatedMessage)[],
    readonly outcomes: readonly Outcome[],
  ) {}
}

@CommandHandler(RecordMessages)
export class RecordMessagesHandler implements ICommandHandler<RecordMessages> {
  // Two lines, so that a lone message never waits behind someone's thousands.
  private readonly smallCalls = new Batcher({ size: 500, concurrency: 1 }, (all: Arrival[]) => this.record(all));
  private readonly largeCalls = new Batcher({ size: 1000, concurrency: 2 }, (all: Arrival[]) => this.record(all));

  constructor(
    private readonly store: EventStore,
    private readonly cipher: Cipher,
    private readonly ownUrls: OwnUrls,
    private readonly eventBus: EventBus,
  ) {}

  async execute({ messages }: RecordMessages): Promise<Outcome[]> {
    const validations = messages.map((incoming) =>
      'validation' in incoming ? incoming.validation : validateMessage(incoming.value, incoming),
    );
    const arrivals = messages.flatMap(({ actor }, i): Arrival | [] => {
      const validation = validations[i];
      if (!validation?.ok) return [];
      const { message } = validation;
      return { message, actor, ownUrl: message.webhookUrl === null ? null : this.ownUrls.judge(message.webhookUrl) };
    });
    const recorded = arrivals.length === 0 ? [] : (await this.enqueue(arrivals)).reverse();
    const outcomes = validations.flatMap((validation): Outcome | [] =>
      validation.ok ? (recorded.pop() ?? []) : { status: 'rejected', errors: validation.errors },
    );
    this.eventBus.publish(new MessagesRecorded(messages, outcomes));
    return outcomes;
  }

  private enqueue(arrivals: Arrival[]): Promise<Outcome[]> {
    const line = arrivals.length > LARGEST_SMALL_CALL ? this.largeCalls : this.smallCalls;
    if (line.itemsWaiting > MOST_WAITING) throw new UnavailableError('too many messages are waiting to be recorded');
    return line.add(arrivals);
  }

  private record(arrivals: Arrival[]): Promise<Outcome[]> {
    return halving<Arrival, Outcome>(arrivals, {
      work: (some) => this.store.write((tx) => recordArrivals(tx, some, this.cipher, this.ownUrls)),
      isCausedByItems: (error) => isRefusedData(error) || error instanceof TooManyDeliveries,
      setAside: (_arrival, error) => ({
        status: 'rejected',
        errors: [{ field: 'message', message: `was refused by the database (SQLSTATE ${postgresError(error)?.code})` }],
      }),
    });
  }
}
