import type { SealedColumn } from '#platform';

/** Everything that ENCRYPTION_KEY protects, in the order in which `reencrypt` must take it. */
export const SEALED_COLUMNS: readonly SealedColumn[] = [
  { table: 'accounts', column: 'secret', key: 'id', keyType: 'text' },
  // After `secret`, because a rotation copies that one's sealed bytes here.
  { table: 'accounts', column: 'previous_secret', key: 'id', keyType: 'text' },
  { table: 'endpoints', column: 'url', key: 'id', keyType: 'uuid' },
  { table: 'endpoints', column: 'headers', key: 'id', keyType: 'uuid' },
  { table: 'endpoint_urls', column: 'url', key: 'id', keyType: 'uuid' },
  { table: 'bodies', column: 'webhook_url', key: 'message_id', keyType: 'uuid' },
  { table: 'rejected_messages', column: 'raw', key: 'id', keyType: 'uuid', rowsPerChunk: 20 },
  // Last, so that a process without the old key cannot start before all the rest is done.
  { table: 'encryption_check', column: 'sealed', key: 'only_row', keyType: 'boolean' },
];
