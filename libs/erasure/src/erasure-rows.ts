import { bulk, toUuid, type Statement } from '#platform';
import type { PayloadsErased } from './events.js';

export interface ErasureRow {
  id: string;
  /** In hex, separated by commas. */
  message_ids: string;
}

/** The projection of a `PayloadsErased`, for the live path, the migration and `rebuild` alike. */
export function erasureRow(stream: string, { message_ids }: PayloadsErased): ErasureRow {
  return { id: toUuid(stream), message_ids: message_ids.map(toUuid).join() };
}

export const saveErasures: (rows: readonly ErasureRow[]) => Statement = bulk(
  'save-erasures',
  { id: 'uuid', message_ids: 'text' },
  ({ rows }) => `
    INSERT INTO erasures (id, message_ids) SELECT id, string_to_array(message_ids, ',')::uuid[] FROM ${rows}
    ON CONFLICT (id) DO UPDATE SET message_ids = excluded.message_ids`,
);
