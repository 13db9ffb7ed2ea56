import type { Duplex } from 'node:stream';
import type pg from 'pg';

// The only uses of what `pg` does not document. test/production/pg-internals.test.ts fails when one changes.

/** The socket that the client writes to: after the TLS handshake, the encrypted one. */
export function socketOf(client: pg.Client): Duplex {
  return client.connection.stream;
}

/** The process id from the server's greeting. Postgres gives the backend's own, and a pooler makes one up. */
export function greetingProcessId(client: pg.ClientBase): number | null {
  return 'processID' in client && typeof client.processID === 'number' ? client.processID : null;
}

interface Handshake {
  requestSsl: () => void;
  attachListeners: (stream: Duplex) => void;
}

/** Makes a client that asks for TLS go on without it if the server has none, where `pg` would give up. */
export function acceptRefusalOfTls(client: pg.Client): void {
  const connection = client.connection as pg.Connection & Handshake;
  const requestSsl = connection.requestSsl.bind(connection);
  connection.requestSsl = () => {
    const { stream } = connection;
    const [onAnswer] = stream.listeners('data') as ((answer: Buffer) => void)[];
    stream.removeAllListeners('data').once('data', (answer: Buffer) => {
      if (answer.toString() !== 'N') return onAnswer?.(answer);
      connection.attachListeners(stream);
      connection.emit('sslconnect');
    });
    requestSsl();
  };
}
