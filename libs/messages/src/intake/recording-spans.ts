import type { Span, Tracing } from '#tracing';
import type { Provenance } from '../domain/provenance.js';
import type { Validation } from '../domain/validate-message.js';
import type { Outcome } from './message-writer.js';

/** One span for each message of a call, from its arrival to its commit. */
export class RecordingSpans {
  private readonly spans: (Span | undefined)[];

  constructor(
    tracing: Tracing,
    private readonly from: readonly Provenance[],
    private readonly validations: readonly Validation[],
  ) {
    this.spans = from.map(({ source, traceparent }) =>
      tracing.begin('record message', source ? 'consumer' : 'server', traceparent),
    );
  }

  /** What the deliveries of that message keep, so that their attempts join its trace. */
  traceparentOf(index: number): string | undefined {
    return this.spans[index]?.traceparent;
  }

  /** With no outcomes, the messages could not be recorded. */
  end(outcomes: readonly Outcome[] = []): void {
    this.spans.forEach((span, i) => {
      const [source, validation, outcome] = [this.from[i]?.source, this.validations[i], outcomes[i]];
      const message = validation?.ok ? validation.message : undefined;
      const fields = {
        'pdfrelay.account_id': message?.accountId,
        'pdfrelay.job_id': message?.jobId,
        'pdfrelay.batch_id': message?.batchId,
        'pdfrelay.message_id': outcome && 'id' in outcome ? outcome.id : undefined,
        'pdfrelay.outcome': outcome?.status,
        'messaging.system': source && 'kafka',
        'messaging.destination.name': source?.topic,
        'messaging.destination.partition.id': source?.partition.toString(),
        'messaging.kafka.offset': source && Number(source.offset),
      };
      span?.end(fields, outcome ? (outcome.status === 'rejected' ? 'rejected' : null) : 'not_recorded');
    });
  }
}
