import type { DeliveryQuery, Page } from '#client/rest';

/**
 * Producers choose job and batch ids, so the text does not say which it is.
 * Lists by job, and by batch when no job has that id. A message's id is known by its form.
 */
export async function byJobOrBatch<Row>(
  id: string | undefined,
  list: (filter: DeliveryQuery) => Promise<Page<Row>>,
): Promise<Page<Row>> {
  if (id === undefined) return list({});
  if (ownIdKind(id) === 'message') return list({ message_id: id });
  const byJob = await list({ job_id: id });
  return byJob.data.length > 0 ? byJob : list({ batch_id: id });
}

/** Our own ids, which a customer finds in the headers of a webhook, lead straight to their page. */
export function ownIdKind(text: string): 'delivery' | 'message' | null {
  if (/^dlv_[0-9a-f]{32}$/.test(text)) return 'delivery';
  return /^msg_[0-9a-f]{32}$/.test(text) ? 'message' : null;
}
