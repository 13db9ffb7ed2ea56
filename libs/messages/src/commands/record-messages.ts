import { Optional } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { TypeCache, type MessageTypes } from '#event-types';
import { Batcher, Database, halving, UnavailableError } from '#platform';
import { Tracing } from '#tracing';
import type { Provenance } from '../domain/provenance.js';
import type { Validation } from '../domain/validate-message.js';
import {
  arrivalOf,
  isCausedByMessages,
  misfitsAmong,
  namesUnreachableAccount,
  outcomesOf,
  refusal,
  refuseUnreachableAccounts,
} from '../intake/admission.js';
import type { Arrival } from '../intake/draft.js';
import { Intake, OUT_OF_DATE } from '../intake/intake.js';
import { IntakeMetrics } from '../intake-metrics.js';
import type { Outcome } from '../intake/message-writer.js';
import { OwnUrls } from '../intake/own-urls.js';
import { RecordingSpans } from '../intake/recording-spans.js';

const LARGEST_SMALL_CALL = 50;
const MOST_WAITING = 20_000;

/** As `readMessage` judged it. */
export interface IncomingMessage extends Provenance {
  validation: Validation;
}

/** The event types by which messages were judged, which may be out of date, and how to judge one by others. */
export interface Judged {
  by: MessageTypes;
  again(index: number, types: MessageTypes): Validation;
}

/** The one way in, for Kafka and HTTP alike. Gives an outcome for each message, in order, after the commit. */
export class RecordMessages extends Command<Outcome[]> {
  constructor(
    readonly messages: readonly IncomingMessage[],
    readonly judged?: Judged,
  ) {
    super();
  }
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
    private readonly tracing: Tracing,
    private readonly types: TypeCache,
    @Optional() private readonly metrics?: IntakeMetrics,
  ) {}

  async execute({ messages, judged }: RecordMessages): Promise<Outcome[]> {
    // Intake's transaction checks the types that accepted a message. Nothing but this checks those that refused one.
    const isDoubtful = judged && messages.some(({ validation }) => !validation.ok);
    const types = isDoubtful ? await this.types.current() : judged?.by;
    return this.recordBy(types, messages, judged);
  }

  private async recordBy(
    types: MessageTypes | undefined,
    given: readonly IncomingMessage[],
    judged?: Judged,
  ): Promise<Outcome[]> {
    const revision = types?.catalogue.revision;
    const messages =
      types && judged && revision !== judged.by.catalogue.revision
        ? given.map((from, i) => ({ ...from, validation: judged.again(i, types) }))
        : given;
    let validations = messages.map(({ validation }) => validation);
    if (validations.some(namesUnreachableAccount)) {
      validations = await refuseUnreachableAccounts(validations, (statement) => this.database.run(statement));
    }
    const spans = this.tracing.isOn ? new RecordingSpans(this.tracing, messages, validations) : undefined;
    const arrivals = messages.flatMap(
      (from, i) => arrivalOf(validations[i], from, this.ownUrls, spans?.traceparentOf(i), revision) ?? [],
    );
    let outcomes: Outcome[] = [];
    try {
      outcomes = outcomesOf(validations, arrivals.length === 0 ? [] : await this.enqueue(arrivals));
    } finally {
      spans?.end(outcomes);
    }
    const late = outcomes.includes(OUT_OF_DATE) ? [...outcomes.keys()].filter((i) => outcomes[i] === OUT_OF_DATE) : [];
    const settled = late.length === 0 ? outcomes : outcomes.filter((outcome) => outcome !== OUT_OF_DATE);
    this.metrics?.count(
      messages[0]?.actor === 'kafka' ? 'kafka' : 'http',
      settled,
      misfitsAmong(validations, outcomes),
    );
    if (late.length === 0 || !judged) return outcomes;

    const current = await this.types.current();
    const again = (i: number, by: MessageTypes): Validation => judged.again(late[i] ?? 0, by);
    const rest = late.flatMap((at, i) => (messages[at] ? { ...messages[at], validation: again(i, current) } : []));
    const second = (await this.recordBy(current, rest, { by: current, again })).reverse();
    return outcomes.map((outcome) => (outcome === OUT_OF_DATE && second.pop()) || outcome);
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
