import { EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { AttemptsRecorded } from '#deliveries';
import { Log } from '#platform';
import { traceIdOf } from '#tracing';

/** One line for each attempt, once it is on record. A receiver's failure is not the service's, so none is a warning. */
@EventsHandler(AttemptsRecorded)
export class AttemptLog implements IEventHandler<AttemptsRecorded> {
  constructor(private readonly log: Log) {}

  handle({ attempts }: AttemptsRecorded): void {
    for (const { lease, result, after } of attempts) {
      const fields = {
        account_id: after.accountId,
        job_id: after.jobId ?? undefined,
        batch_id: after.batchId ?? undefined,
        delivery_id: after.id,
        attempt: after.attemptCount,
        origin: lease.origin,
        status_code: result?.statusCode ?? undefined,
        error: result?.error ?? undefined,
        free: (result && after.lastWasFree) || undefined,
        duration_ms: result?.durationMs,
        status: after.status,
        trace_id: traceIdOf(after.traceparent),
      };
      if (result) this.log.info(fields, result.error ? 'attempt failed' : 'attempt succeeded');
      else this.log.warn(fields, 'attempt abandoned');
    }
  }
}
