import type { ArchivedMessage, Client, DeliveryQuery, DeliveryStatus } from '#client/rest';
import { timeOfId } from '#platform/pure';
import { PAGE_SIZE } from '../listing.js';
import { shortTime, type Cell } from '../table.js';
import { note, printable } from '../terminal.js';

export interface ArchivedDelivery extends Pick<ArchivedMessage, 'account_id' | 'event' | 'job_id' | 'batch_id'> {
  id: string;
  message_id: string;
  status: DeliveryStatus;
  created_at: string;
  archived: true;
}

/** The archived messages of a job or batch. With no account, those of any. It says what it could not search. */
async function* archivedMessages(
  client: Client,
  account: string | null,
  { job_id, batch_id, event, since, until }: DeliveryQuery,
): AsyncGenerator<ArchivedMessage> {
  let gap: string | undefined;
  for (let cursor: string | null | undefined; cursor !== null;) {
    const query = { job_id, batch_id, event, since, until, cursor, limit: PAGE_SIZE };
    const page = await (account === null ? client.findMessages(query) : client.listMessages(account, query));
    if (!gap && (gap = page.archive_gap)) note(printable(`warning: ${gap}`));
    yield* page.archived ?? [];
    cursor = page.next_cursor;
  }
}

/** What `deliveries list` adds for a job or batch, newest first. */
export async function* archivedDeliveries(
  client: Client,
  account: string | null,
  query: DeliveryQuery,
): AsyncGenerator<ArchivedDelivery> {
  if (query.job_id === undefined && query.batch_id === undefined) return;
  let isFirst = true;
  for await (const { id: message_id, deliveries, ...message } of archivedMessages(client, account, query)) {
    if (query.endpoint_id) return note('Some deliveries are archived. Those are listed only without --endpoint.');
    if (deliveries.length === 0) note(`Message ${message_id} (${message.event}) was skipped, and is archived.`);
    for (const { id, status } of deliveries.toReversed()) {
      if (status !== (query.status ?? status)) continue;
      if (isFirst)
        note('An archived delivery has its history in "audit replay ID", and its proof in "receipt get ID".');
      isFirst = false;
      yield { id, message_id, ...message, status, created_at: timeOfId(id).toISOString(), archived: true };
    }
  }
}

export function archivedRow({ id, created_at, event, job_id, batch_id, status }: ArchivedDelivery): Cell[] {
  return [id, shortTime(created_at), event, job_id ?? batch_id, status, null, null, '(archived)'];
}
