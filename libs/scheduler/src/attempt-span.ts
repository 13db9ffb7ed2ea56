import type { Delivery } from '#deliveries/pure';
import type { AttemptResult } from '#sender';
import type { Span } from '#tracing';

/** `delivery` is as it was before the attempt. The span holds what the attempt's log line does, and no more. */
export function endAttemptSpan(span: Span, delivery: Delivery, origin: string, result: AttemptResult): void {
  const fields = {
    'pdfrelay.account_id': delivery.accountId,
    'pdfrelay.job_id': delivery.jobId,
    'pdfrelay.batch_id': delivery.batchId,
    'pdfrelay.message_id': delivery.messageId,
    'pdfrelay.delivery_id': delivery.id,
    'pdfrelay.attempt': delivery.attemptCount + 1,
    'pdfrelay.origin': origin,
    'http.response.status_code': result.statusCode,
  };
  span.end(fields, result.error);
}
