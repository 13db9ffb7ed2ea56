import { once } from 'node:events';
import pg from 'pg';
import { describe, expect, it } from 'vitest';
import { acceptRefusalOfTls, greetingProcessId, socketOf } from '../../libs/platform/src/database/pg-internals.js';
import { connect } from '../harness/index.js';
import { lacks } from '../harness/needs.js';

describe.skipIf(lacks('postgres'))('what the service uses of pg beyond its documentation', () => {
  it("finds the backend's process id in the greeting", async () => {
    const client = await connect(process.env.TEST_DATABASE_URL!);

    expect((await client.query('SELECT pg_backend_pid() AS pid')).rows).toEqual([{ pid: greetingProcessId(client) }]);
  });

  it('goes on in plain text, on the same socket, when the server has no TLS', async () => {
    const client = new pg.Client({
      connectionString: process.env.TEST_DATABASE_URL,
      ssl: { rejectUnauthorized: false },
    });
    acceptRefusalOfTls(client);
    await client.connect();

    const { rows } = await client.query(
      `SELECT ssl = current_setting('ssl')::bool AS "asOffered" FROM pg_stat_ssl WHERE pid = pg_backend_pid()`,
    );
    await client.end();
    expect(rows).toEqual([{ asOffered: true }]);
  });

  it('finds the socket that queries are written to, and ends the client by destroying it', async () => {
    const client = await connect(process.env.TEST_DATABASE_URL!);
    const socket = socketOf(client);

    socket.cork();
    const answer = client.query('SELECT 1');
    expect(socket.writableLength).toBeGreaterThan(0);
    socket.uncork();
    await answer;

    const failed = once(client, 'error');
    socket.destroy();
    expect(await failed).toEqual([new Error('Connection terminated unexpectedly')]);
  });
});
