import type { SealedColumn } from '#platform';

/** What ENCRYPTION_KEY protects in this library, in the order in which `reencrypt` must take it. */
export const accountsSealedColumns: readonly SealedColumn[] = [
  { table: 'accounts', column: 'secret', key: 'id', keyType: 'text' },
  // After `secret`, because a rotation copies that one's sealed bytes here.
  { table: 'accounts', column: 'previous_secret', key: 'id', keyType: 'text' },
  { table: 'endpoints', column: 'url', key: 'id', keyType: 'uuid' },
  { table: 'endpoints', column: 'headers', key: 'id', keyType: 'uuid' },
  { table: 'endpoint_urls', column: 'url', key: 'id', keyType: 'uuid' },
];
