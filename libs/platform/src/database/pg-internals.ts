import type { Duplex } from 'node:stream';
import type pg from 'pg';

// The only uses of what `pg` does not document. test/production/pg-internals.test.ts fails when either changes.

/** The socket that the client writes to: after the TLS handshake, the encrypted one. */
export function socketOf(client: pg.Client): Duplex {
  return client.connection.stream;
}

/** The process id from the server's greeting. Postgres gives the backend's own, and a pooler makes one up. */
export function greetingProcessId(client: pg.ClientBase): number | null {
  return 'processID' in client && typeof client.processID === 'number' ? client.processID : null;
}
