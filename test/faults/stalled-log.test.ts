import { expect, test } from 'vitest';
import { newCustomer, scrape, startServer, waitFor, withDeadlines } from '../harness/index.js';

test('while nothing reads the log, sending goes on; dropped lines are counted and reported, and the process can stop', async () => {
  const server = await startServer({ env: withDeadlines({ ORDINARY_ROOM: 1 << 19 }) });
  const customer = await newCustomer(server);
  let sent = 0;

  server.process.stopReading();
  await waitFor(async () => {
    const jobs = Array.from({ length: 1000 }, () => customer.job(`job_${sent++}`.padEnd(250, 'x')));
    expect((await server.post('/v1/messages', jobs)).status).toBe(202);
    await customer.receiver.waitFor(sent);
    return (await scrape(server)).log_lines_dropped_total;
  });

  server.process.resumeReading();
  await server.process.waitForOutput(/"lines":[1-9]\d*,"msg":"log lines were dropped/);

  server.process.stopReading();
  const more = Array.from({ length: 1000 }, () => customer.job(`job_${sent++}`.padEnd(250, 'x')));
  await server.post('/v1/messages', more);
  await customer.receiver.waitFor(sent);
  expect((await server.stop()).code).toBe(0);
});
