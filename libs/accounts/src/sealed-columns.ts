import type { SealedColumn } from '#platform';
import { EACH_OPTION } from './options/options.js';

/**
 * What ENCRYPTION_KEY protects in this library, in the order in which `reencrypt` must take it. A rotation copies
 * sealed bytes into a `previous_` column, so each of those comes after the columns that it is copied from.
 */
export const accountsSealedColumns: readonly SealedColumn[] = [
  { table: 'accounts', column: 'secret', key: 'id', keyType: 'text' },
  { table: 'accounts', column: 'previous_secret', key: 'id', keyType: 'text' },
  { table: 'accounts', column: 'alert_emails', key: 'id', keyType: 'text' },
  { table: 'accounts', column: 'signing_key', key: 'id', keyType: 'text' },
  { table: 'accounts', column: 'previous_signing_key', key: 'id', keyType: 'text' },
  { table: 'endpoints', column: 'url', key: 'id', keyType: 'uuid' },
  ...EACH_OPTION.flatMap(([column, { sealed }]): SealedColumn[] =>
    sealed ? [{ table: 'endpoints', column, key: 'id', keyType: 'uuid' }] : [],
  ),
  { table: 'endpoints', column: 'secret', key: 'id', keyType: 'uuid' },
  { table: 'endpoints', column: 'previous_secret', key: 'id', keyType: 'uuid' },
  { table: 'endpoint_urls', column: 'url', key: 'id', keyType: 'uuid' },
];
