import type { Envelope } from './event.js';

/**
 * SQL for a whole stream as one text value, for a statement that needs the events of each row that it returns.
 * `parseStream` reads it. One value a stream costs far less to fetch than a row an event.
 */
export function streamText(stream: string): string {
  return `array_to_string(ARRAY(
    SELECT concat('[', version, ',"', type, '",', to_json(account_id), ',',
      (date_part('epoch', occurred_at) * 1000)::bigint, ',', to_json(actor), ',', data, ']')
    FROM events WHERE stream = ${stream} ORDER BY version
  ), ',')`;
}

interface Fact {
  type: string;
  data: object;
}

/** For streams that belong to an account. The caller knows from the stream's name which facts it holds. */
export function parseStream<F extends Fact>(stream: string, text: string): (Envelope & F)[] {
  const events = JSON.parse(`[${text}]`) as [number, string, string, number, string, object][];
  return events.map(([version, type, accountId, time, actor, data]) => {
    return { stream, version, accountId, occurredAt: new Date(time), actor, type, data } as Envelope & F;
  });
}

/** SQL for the accounts that have an event of one of these types in which that field is text. */
export function accountsWithText(types: readonly string[], field: string): string {
  return `SELECT account_id FROM events WHERE type IN ('${types.join("', '")}') AND strpos(data, '"${field}":"') > 0`;
}

/** SQL that is true if a stream has begun. */
export function streamExists(stream: string): string {
  return `EXISTS (SELECT FROM events WHERE stream = ${stream} AND version = 1 OFFSET 0)`;
}
