import type { SealedColumn } from './reencrypt.js';

/** The value by which a starting process knows that it has the right ENCRYPTION_KEY. */
export const platformSealedColumns: readonly SealedColumn[] = [
  { table: 'encryption_check', column: 'sealed', key: 'only_row', keyType: 'boolean' },
];
