import { Command, CommandHandler, EventBus, type ICommandHandler } from '@nestjs/cqrs';
import { Batcher, Database, halving, UnavailableError } from '#platform';
import { Tracing } from '#tracing';
import type { Provenance } from '../domain/provenance.js';
import type { Validation } from '../domain/validate-message.js';
import {
  arrivalOf,
  isCausedByMessages,
  namesUnreachableAccount,
  outcomesOf,
  refusal,
  refuseUnreachableAccounts,
} from '../intake/admission.js';
import type { Arrival } from '../intake/draft.js';
import { Intake } from '../intake/intake.js';
import type { Outcome } from '../intake/message-writer.js';
import { OwnUrls } from '../intake/own-urls.js';
import { RecordingSpans } from '../intake/recording-spans.js';

const LARGEST_SMALL_CALL = 50;
const MOST_WAITING = 20_000;

/** As `readMessage` judged it. */
export interface IncomingMessage extends Provenance {
  validation: Validation;
}

/** The one way in, for Kafka and HTTP alike. Gives an outcome for each message, in order, after the commit. */
export class RecordMessages extends Command<Outcome[]> {
  constructor(readonly messages: readonly IncomingMessage[]) {
    super();
  }
}

/** Published after the commit. */
export class MessagesRecorded {
  constructor(
    readonly source: 'http' | 'kafka' | 'redrive',
    readonly outcomes: readonly Outcome[],
  ) {}
}

@CommandHandler(RecordMessages)
export class RecordMessagesHandler implements ICommandHandler<RecordMessages> {
  // Small and large calls queue separately, so a single message does not wait behind an array of 1,000.
  private readonly smallCalls = new Batcher({ size: 500, concurrency: 1 }, (all: Arrival[]) => this.record(all));
  private readonly largeCalls = new Batcher({ size: 1000, concurrency: 2 }, (all: Arrival[]) => this.record(all));

  constructor(
    private readonly intake: Intake,
    private readonly database: Database,
    private readonly ownUrls: OwnUrls,
    private readonly eventBus: EventBus,
    private readonly tracing: Tracing,
  ) {}

  async execute({ messages }: RecordMessages): Promise<Outcome[]> {
    let validations = messages.map(({ validation }) => validation);
    if (validations.some(namesUnreachableAccount)) {
      validations = await refuseUnreachableAccounts(validations, (statement) => this.database.run(statement));
    }
    const spans = this.tracing.isOn ? new RecordingSpans(this.tracing, messages, validations) : undefined;
    const arrivals = messages.flatMap(
      (from, i) => arrivalOf(validations[i], from, this.ownUrls, spans?.traceparentOf(i)) ?? [],
    );
    let outcomes: Outcome[] | undefined;
    try {
      outcomes = outcomesOf(validations, arrivals.length === 0 ? [] : await this.enqueue(arrivals));
    } finally {
      spans?.end(outcomes);
    }
    this.eventBus.publish(new MessagesRecorded(messages[0]?.actor === 'kafka' ? 'kafka' : 'http', outcomes));
    return outcomes;
  }

  private enqueue(arrivals: Arrival[]): Promise<Outcome[]> {
    const queue = arrivals.length > LARGEST_SMALL_CALL ? this.largeCalls : this.smallCalls;
    if (queue.itemsWaiting > MOST_WAITING) throw new UnavailableError('too many messages are waiting to be recorded');
    return queue.add(arrivals);
  }

  private record(arrivals: Arrival[]): Promise<Outcome[]> {
    return halving<Arrival, Outcome>(arrivals, {
      work: (some) => this.intake.record(some),
      isCausedByItems: isCausedByMessages,
      setAside: (_arrival, error) => ({ status: 'rejected', errors: refusal(error) }),
    });
  }
}
