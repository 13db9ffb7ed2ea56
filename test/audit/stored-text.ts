import { CommandBus } from '@nestjs/cqrs';
import { Cipher } from '#platform';
import { SetAsideRecords } from '#rejected';
import { loadSettings, withApplication } from '#server';
import { uniqueName, type Server } from '../harness/index.js';

/** Every value of every table as text, with those that are sealed opened, as whoever has the key could read them. */
export async function storedText(server: Server): Promise<string> {
  const cipher = new Cipher(loadSettings(server.env).encryptionKeys);
  const values: string[] = [];
  for (const { tablename } of await server.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")) {
    for (const row of await server.query(`SELECT * FROM "${tablename}"`)) {
      for (const value of Object.values(row)) {
        values.push(Buffer.isBuffer(value) ? (cipher.tryOpen(value) ?? value).toString() : JSON.stringify(value));
      }
    }
  }
  return values.join('\n');
}

/** Sets aside a record with this text for each account, as the Kafka consumer does, with no broker needed. */
export function rejectRecords(server: Server, textByAccount: Record<string, string>): Promise<number> {
  const records = Object.entries(textByAccount).map(([account_id, text]) => {
    const place = { topic: uniqueName('topic'), partition: 0, offset: '0' };
    return { ...place, raw: Buffer.from(text), reason: 'is not JSON', fields: { account_id } };
  });
  return withApplication(loadSettings(server.env), (app) => app.get(CommandBus).execute(new SetAsideRecords(records)));
}
