import type { Attempt, DeliveryDetail } from '#client/rest';
import { connect } from '../connection.js';
import { facts, section, table } from '../table.js';
import { indented, print, printable, printableJson } from '../terminal.js';
import { accountOfDelivery } from '../find-account.js';
import type { AccountOptions } from '../options.js';

const RESPONSE_PREVIEW = 200;

export async function showDelivery(id: string, options: AccountOptions): Promise<void> {
  const client = connect(options);
  const account = await accountOfDelivery(client, options.account, id);
  const delivery = await client.getDelivery(account, id);
  await print(options.json ? printableJson(delivery, 2) : describeDelivery(delivery));
}

function describeDelivery(delivery: DeliveryDetail): string {
  const summary = facts([
    ['Delivery', delivery.test ? `${delivery.id} (a test)` : delivery.id],
    ['Status', delivery.status],
    ['Next attempt', delivery.next_attempt_at],
    ['Waiting', delivery.waiting_reason],
    ['Waits for', delivery.waiting_for],
    ['Event', delivery.event],
    ['Job', delivery.job_id],
    ['Batch', delivery.batch_id],
    ['Account', delivery.account_id],
    ['Message', delivery.message_id],
    ['Endpoint', delivery.endpoint_id ?? "none: the message's own webhook_url"],
    ['URL', delivery.url],
    ['Created', delivery.created_at],
    ['Trace', delivery.trace_id],
  ]);

  return [
    summary,
    section('Attempts', describeAttempts(delivery)),
    section('Payload', delivery.payload === null ? 'Erased.' : printableJson(delivery.payload, 2)),
  ].join('\n\n');
}

function describeAttempts({ attempts, url }: DeliveryDetail): string {
  if (attempts.length === 0) return 'None has ended yet.';
  const [headings, ...lines] = table(
    ['#', 'STARTED', 'TRIGGER', 'OUTCOME', 'ANSWER', 'TOOK'],
    attempts.map((attempt) => [
      attempt.number,
      attempt.started_at,
      attempt.trigger,
      attempt.outcome,
      attempt.status_code ?? attempt.error,
      attempt.duration_ms === null ? null : `${attempt.duration_ms} ms`,
    ]),
  ).split('\n');
  return [headings, ...attempts.flatMap((attempt, index) => [lines[index], ...remarks(attempt, url)])].join('\n');
}

function remarks({ url, error_message, response_body }: Attempt, currentUrl: string | null): string[] {
  const cut = response_body && response_body.length > RESPONSE_PREVIEW ? '… (--json has all of it)' : '';
  return [
    url && url !== currentUrl ? `Sent to ${url}` : null,
    error_message,
    response_body && `Response: ${response_body.slice(0, RESPONSE_PREVIEW).trim()}${cut}`,
  ].flatMap((remark) => (remark ? [indented(printable(remark), 3)] : []));
}
