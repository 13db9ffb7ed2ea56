export interface Statement {
  /** A named statement is prepared once on each direct connection, so its text must never vary. */
  name?: string;
  text: string;
  values?: unknown[];
}

interface ValueTypes {
  /** 32 hex digits, with or without an id's prefix. */
  uuid: string;
  text: string;
  int: number;
  bool: boolean;
  timestamptz: Date;
  /** Text is stored as UTF-8. */
  bytea: Buffer | string;
}

export type ColumnType = keyof ValueTypes;
export type Columns = Record<string, ColumnType>;
export type RowOf<C extends Columns> = { [Name in keyof C]: ValueTypes[C[Name]] | null };
type Value = ValueTypes[ColumnType] | null | undefined;

const TYPE_OIDS: Record<ColumnType, number> = { uuid: 2950, text: 25, int: 23, bool: 16, timestamptz: 1184, bytea: 17 };
const POSTGRES_EPOCH_MS = Date.UTC(2000, 0, 1);
const HEADER_BYTES = 20;
const UUID_BYTES = 16;
const SHORT_TEXT = 64;

/** An upper bound. A UTF-16 code unit takes at most three bytes of UTF-8, and only long text is worth measuring. */
function roomFor(type: ColumnType, value: Value): number {
  if (typeof value !== 'string') return Buffer.isBuffer(value) ? value.length : 8;
  if (type === 'uuid') return UUID_BYTES;
  return value.length > SHORT_TEXT ? Buffer.byteLength(value) : value.length * 3;
}

function writeValue(out: Buffer, at: number, type: ColumnType, value: ValueTypes[ColumnType]): number {
  if (typeof value === 'string') return type === 'uuid' ? out.write(value.slice(-32), at, 'hex') : out.write(value, at);
  if (typeof value === 'number') return out.writeInt32BE(value, at) - at;
  if (typeof value === 'boolean') return out.writeUInt8(Number(value), at) - at;
  if (value instanceof Date) return out.writeBigInt64BE(BigInt(value.getTime() - POSTGRES_EPOCH_MS) * 1000n, at) - at;
  return value.copy(out, at);
}

/**
 * An array parameter in Postgres's binary format. `pg` only writes arrays as text, which both ends
 * must escape and parse, element by element.
 */
export function arrayOf(type: ColumnType, values: readonly Value[]): Buffer {
  let room = HEADER_BYTES;
  for (const value of values) room += 4 + roomFor(type, value);
  const out = Buffer.allocUnsafe(room);
  // Dimensions, "may hold nulls", element type, length, lower bound.
  [1, 1, TYPE_OIDS[type], values.length, 1].forEach((word, i) => out.writeInt32BE(word, i * 4));
  let at = HEADER_BYTES;
  let last: Value;
  let lastAt = at;
  for (const value of values) {
    const start = at;
    if (value === null || value === undefined) {
      at = out.writeInt32BE(-1, at);
    } else if (value === last) {
      // The rows of a batch mostly share their time, type and actor, and copying is cheaper than encoding.
      out.copyWithin(at, lastAt, start);
      at += start - lastAt;
    } else {
      const length = writeValue(out, at + 4, type, value);
      at = out.writeInt32BE(length, at) + length;
    }
    last = value;
    lastAt = start;
  }
  return out.subarray(0, at);
}

export interface BulkSql {
  /** A FROM item named `r` that yields the rows. */
  rows: string;
  /** The column names, separated by commas. */
  names: string;
}

/**
 * A prepared statement over any number of rows, sent as one array a column: its cost in round trips
 * and parameters is the same for one row as for fifty thousand. Further parameters follow the arrays.
 */
export function bulk<C extends Columns>(
  name: string,
  columns: C,
  sql: (parts: BulkSql) => string,
): (rows: readonly RowOf<C>[], ...more: unknown[]) => Statement {
  const entries = Object.entries(columns);
  const names = entries.map(([column]) => column).join(', ');
  const arrays = entries.map(([, type], i) => `$${i + 1}::${type}[]`).join(', ');
  const text = sql({ rows: `unnest(${arrays}) AS r (${names})`, names });
  return (rows, ...more) => {
    const columnValues = entries.map(([column, type]) =>
      arrayOf(
        type,
        rows.map((row) => row[column]),
      ),
    );
    return { name, text, values: [...columnValues, ...more] };
  };
}

/** `a = excluded.a, b = excluded.b`, for an upsert that replaces those columns. */
export function replacing(columns: readonly string[]): string {
  return columns.map((column) => `${column} = excluded.${column}`).join(', ');
}
