import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Cipher, Database, type SealedColumn } from '#platform';

export const feedSealedColumns: readonly SealedColumn[] = [
  { table: 'feed_key', column: 'sealed', key: 'only_row', keyType: 'boolean' },
];

const READ = { name: 'read-feed-key', text: 'SELECT sealed FROM feed_key' };

/** Gives the key of whichever process stored one first. */
const CREATE = `
  INSERT INTO feed_key (sealed) VALUES ($1)
  ON CONFLICT (only_row) DO UPDATE SET sealed = feed_key.sealed RETURNING sealed`;

/** Cursors have a key of their own, so that those which readers hold outlast a change of ENCRYPTION_KEY. */
@Injectable()
export class CursorKey {
  constructor(
    private readonly database: Database,
    private readonly cipher: Cipher,
  ) {}

  /** It is not cached: after a restore, every process must use the key that the database has then. */
  async read(): Promise<Buffer> {
    let [row] = await this.database.run<{ sealed: Buffer }>(READ);
    if (!row) [row] = await this.database.run({ text: CREATE, values: [this.cipher.seal(randomBytes(32))] });
    if (!row) throw new Error('the table feed_key took no row');
    return this.cipher.open(row.sealed);
  }
}
