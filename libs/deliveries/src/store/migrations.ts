import { SqlMigration } from '#platform';

export class AddMessageKey1799000000210 extends SqlMigration {
  protected readonly sql = `
    -- The message's dedup key, from which X-PdfRelay-Dedup-Key is made. Where it is null, the message's id serves.
    ALTER TABLE bodies ADD COLUMN message_key uuid;`;
}
