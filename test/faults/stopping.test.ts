import { once } from 'node:events';
import { connect as connectTcp, type Socket } from 'node:net';
import { describe, it } from 'vitest';
import { cleanUpAfterEachTest } from '../harness/each-test.js';
import { ADMIN_KEY, connect, expireLeases, onCleanUp, waitFor, withDeadlines, type Server } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { blockedBackends, outcomes, publish, setScene } from './scene.js';

cleanUpAfterEachTest();

async function stopsListening(server: Server): Promise<void> {
  await waitFor(() => server.get('/health/live').then(() => false, Boolean), { what: 'the port to close' });
}

async function exitCode(server: Server): Promise<number | null> {
  await waitFor(() => !server.process.isRunning, { what: 'the server to exit', timeoutMs: 55_000 });
  return (await server.process.exited).code;
}

/** A client that sends this much of a request to publish, and never closes its connection. */
async function beginPublishing(server: Server, body: string, length = body.length): Promise<Socket> {
  const { hostname, port } = new URL(server.url);
  const socket = connectTcp(Number(port), hostname).on('error', () => undefined);
  onCleanUp(() => socket.destroy());
  const headers = `Authorization: Bearer ${ADMIN_KEY}\r\nContent-Type: application/json\r\nContent-Length: ${length}`;
  socket.write(`POST /v1/messages HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n${headers}\r\n\r\n`);
  await once(socket, 'data');
  socket.write(body);
  return socket;
}

describe.skipIf(lacks('postgres'))('stopping', () => {
  it('on SIGTERM claims nothing more, saves what was in flight, and repeats nothing', async ({ expect }) => {
    const { server, customer, startAnother } = await setScene({ DESTINATION_CONCURRENCY: '4' });
    const jobs = Array.from({ length: 10 }, (_, n) => `job_${n}`);
    customer.receiver.respond('hang');
    await server.post(
      '/v1/messages',
      jobs.map((jobId) => customer.job(jobId)),
    );
    const inFlight = await customer.receiver.waitFor(4);

    server.signal('SIGTERM');
    await stopsListening(server);
    customer.receiver.respond(200);
    for (const request of inFlight) request.answer(200);
    expect(await exitCode(server)).toBe(0);
    expect(customer.receiver.requests).toHaveLength(4);

    customer.api = await startAnother();
    expect(await outcomes(customer)).toEqual(Object.fromEntries(jobs.map((jobId) => [jobId, ['succeeded']])));
    expect(await customer.receivedJobs()).toEqual(jobs);
  });

  it('on SIGTERM answers a request under way, and does not wait for its client to hang up', async ({ expect }) => {
    const { database, server, customer } = await setScene();
    const blocker = await connect(database.url);
    await blocker.query('BEGIN; LOCK messages IN SHARE MODE');
    const answer = once(await beginPublishing(server, JSON.stringify(customer.job('job_1'))), 'data');
    await blockedBackends(database);

    server.signal('SIGTERM');
    await stopsListening(server);
    await blocker.query('ROLLBACK');

    expect(String(await answer)).toMatch(/^HTTP\/1.1 202 /);
    expect(await exitCode(server)).toBe(0);
  });

  it('on SIGTERM is not held up for ever by a request that never finishes arriving', async ({ expect }) => {
    const { server } = await setScene(withDeadlines({ REQUEST_GRACE_MS: 1000 }));
    await beginPublishing(server, '{', 100);

    server.signal('SIGTERM');

    expect(await exitCode(server)).toBe(0);
  });

  it('on SIGTERM is not held up for ever by a link to Postgres that has gone silent', async ({ expect }) => {
    const { link, server, customer } = await setScene(withDeadlines({ QUERY_DEADLINE_MS: 4000 }));
    await Promise.all(Array.from({ length: 5 }, () => customer.deliveries()));

    link.freeze();
    server.signal('SIGTERM');

    expect(await exitCode(server)).toBe(0);
  });

  it('by SIGKILL leaves an abandoned attempt, which uses up no retry', async ({ expect }) => {
    const { server, customer, startAnother } = await setScene({ RETRY_SCHEDULE: '100ms' });
    customer.receiver.respond(['hang', 500, 200]);
    await publish(customer, 'job_1');
    await customer.receiver.waitFor(1);

    await server.stop('SIGKILL');
    customer.api = await startAnother();
    await expireLeases(server);

    expect(await outcomes(customer)).toEqual({ job_1: ['abandoned', 'failed', 'succeeded'] });
    expect(new Set(customer.receiver.requests.map(({ headers }) => headers['webhook-id'])).size).toBe(1);
  });

  it('while several retries fall due sends each of them once after the next start', async ({ expect }) => {
    const { database, server, customer, startAnother } = await setScene({ RETRY_SCHEDULE: '1s,1h' });
    const jobs = ['job_1', 'job_2', 'job_3'];
    customer.receiver.respond('hang');
    await server.post(
      '/v1/messages',
      jobs.map((jobId) => customer.job(jobId)),
    );
    const inFlight = await customer.receiver.waitFor(3);
    server.signal('SIGTERM');
    await stopsListening(server);
    for (const request of inFlight) request.answer(500);
    await exitCode(server);
    await waitFor(async () => (await database.query('SELECT FROM open_deliveries WHERE due_at < now()')).length === 3);

    customer.receiver.respond(200);
    customer.api = await startAnother();

    expect(await outcomes(customer)).toEqual(Object.fromEntries(jobs.map((jobId) => [jobId, ['failed', 'succeeded']])));
    expect(customer.receiver.requests).toHaveLength(6);
  });
});
