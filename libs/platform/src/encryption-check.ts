import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Cipher } from './cipher.js';
import { Database } from './database/database.js';
import { SqlMigration } from './database/sql-migration.js';
import { SettingError } from './errors.js';
import { Settings } from './settings/settings.js';
import { CreateTaskLeases1799100000000 } from './tasks/lease.js';

class CreateEncryptionCheck1798156800000 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE encryption_check (
      only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
      sealed bytea NOT NULL
    )`;
}

export const platformMigrations = [CreateTaskLeases1799100000000, CreateEncryptionCheck1798156800000];

/** The first start leaves a sealed value; a later start whose key cannot open it stops before it seals anything. */
@Injectable()
export class EncryptionCheck implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly cipher: Cipher,
    private readonly settings: Settings,
  ) {}

  async onModuleInit(): Promise<void> {
    if (this.settings.encryptionKeys.length === 0) return;
    const rows = await this.database.transaction(async (tx) => {
      const read = (): Promise<{ sealed: Buffer }[]> => tx.query('SELECT sealed FROM encryption_check');
      // Reading first lets a command that only reads work on a standby.
      const found = await read();
      if (found.length > 0) return found;
      tx.send({
        text: 'INSERT INTO encryption_check (sealed) VALUES ($1) ON CONFLICT DO NOTHING',
        values: [this.cipher.seal('pdfrelay-webhooks')],
      });
      return read();
    });
    if (!rows.every(({ sealed }) => this.cipher.tryOpen(sealed))) {
      throw new SettingError("ENCRYPTION_KEY must be the key that this database's secrets are encrypted with");
    }
  }
}
