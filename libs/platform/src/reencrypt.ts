import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Cipher } from './cipher.js';
import { arrayOf } from './database/bulk.js';
import { Database } from './database/database.js';
import { isContention } from './database/sql-errors.js';
import { SettingError } from './errors.js';
import { Settings } from './settings/settings.js';

const MOST_TRIES = 5;

/** A column whose values come from `Cipher.seal`, and its table's primary key. */
export interface SealedColumn {
  table: string;
  column: string;
  key: string;
  keyType: 'text' | 'uuid' | 'boolean';
  rowsPerChunk?: number;
}

export interface ReencryptReport {
  changed: number;
  /** Were under ENCRYPTION_KEY already. */
  current: number;
  /** Neither key opens these, so they are left as they are. */
  unreadable: number;
  firstUnreadable: string | null;
}

/**
 * Brings every value of these columns, in their order, under ENCRYPTION_KEY. Each chunk commits on its own and a
 * value that is done is never written again, so a run that was cut short is completed by the next.
 */
export class Reencrypt extends Command<ReencryptReport> {
  constructor(
    readonly columns: readonly SealedColumn[],
    readonly onProgress: (column: SealedColumn, soFar: ReencryptReport) => void,
  ) {
    super();
  }
}

interface Row {
  id: string;
  sealed: Buffer | null;
}

interface Change {
  id: string;
  before: Buffer;
  after: Buffer;
}

@CommandHandler(Reencrypt)
export class ReencryptHandler implements ICommandHandler<Reencrypt> {
  private readonly current: Cipher;
  private readonly fallback: Cipher;

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {
    this.current = new Cipher(settings.encryptionKeys.slice(0, 1));
    this.fallback = new Cipher(settings.encryptionKeys.slice(1));
  }

  async execute({ columns, onProgress }: Reencrypt): Promise<ReencryptReport> {
    if (this.settings.encryptionKeys.length < 2) {
      throw new SettingError('ENCRYPTION_KEY must be the new key, and ENCRYPTION_KEY_FALLBACK the old one');
    }
    const report: ReencryptReport = { changed: 0, current: 0, unreadable: 0, firstUnreadable: null };
    for (const column of columns) {
      for (let rows = await this.read(column); rows.length > 0; rows = await this.read(column, rows.at(-1)?.id)) {
        const changes = this.reseal(column, rows, report);
        if (changes.length > 0) report.changed += await this.write(column, changes);
        onProgress(column, report);
      }
    }
    return report;
  }

  /** Nulls are read too: filtering them out would leave a chunk's cost without a bound. */
  private read({ table, column, key, rowsPerChunk = 500 }: SealedColumn, after?: string): Promise<Row[]> {
    return this.database.run({
      text: `
        SELECT t.${key}::text AS id, ${column} AS sealed FROM ${table} AS t
        ${after === undefined ? '' : `WHERE t.${key} > $1`} ORDER BY t.${key} LIMIT ${rowsPerChunk}`,
      values: after === undefined ? [] : [after],
    });
  }

  private reseal({ table, column }: SealedColumn, rows: readonly Row[], report: ReencryptReport): Change[] {
    // Many messages share one sealed URL.
    const seen = new Map<string, Buffer | 'current' | 'unreadable'>();
    return rows.flatMap(({ id, sealed }): Change | [] => {
      if (!sealed) return [];
      const bytes = sealed.toString('latin1');
      const after = seen.get(bytes) ?? this.resealOne(sealed);
      seen.set(bytes, after);
      if (typeof after !== 'string') return { id, before: sealed, after };
      report[after]++;
      if (after === 'unreadable') report.firstUnreadable ??= `${table}.${column} of ${id}`;
      return [];
    });
  }

  private resealOne(sealed: Buffer): Buffer | 'current' | 'unreadable' {
    if (this.current.tryOpen(sealed)) return 'current';
    const plain = this.fallback.tryOpen(sealed);
    return plain ? this.current.seal(plain) : 'unreadable';
  }

  /** Replaces a value only if it is still the one that was read: a rotation or an erasure since then stands. */
  private async write({ table, column, key, keyType }: SealedColumn, changes: readonly Change[]): Promise<number> {
    const ids = changes.map(({ id }) => id);
    const before = changes.map((change) => change.before);
    const after = changes.map((change) => change.after);
    const chosen = `t.${key} = ANY($1::${keyType}[])`;
    for (let tries = 1; ; tries++) {
      try {
        const updated = await this.database.transaction((tx) => {
          // In key order, as every other writer takes these locks.
          tx.send({
            text: `SELECT FROM ${table} AS t WHERE ${chosen} ORDER BY ${key} FOR NO KEY UPDATE`,
            values: [ids],
          });
          return tx.query(
            `UPDATE ${table} AS t SET ${column} = r.after
             FROM unnest($1::${keyType}[], $2::bytea[], $3::bytea[]) AS r (id, before, after)
             WHERE ${chosen} AND t.${key} = r.id AND t.${column} = r.before RETURNING true`,
            [ids, arrayOf('bytea', before), arrayOf('bytea', after)],
          );
        });
        return updated.length;
      } catch (error) {
        if (!isContention(error) || tries === MOST_TRIES) throw error;
      }
    }
  }
}
