import {
  createDatabase,
  createMigratedDatabase,
  newCustomer,
  startProxy,
  startServer,
  waitFor,
  type Customer,
  type Env,
  type Server,
  type TcpProxy,
  type TestDatabase,
} from '../harness/index.js';

/** One server whose link to Postgres can be broken, and one customer of it. */
export interface Scene {
  database: TestDatabase;
  link: TcpProxy;
  server: Server;
  customer: Customer;
  /** Another server on the same database, by default with a link that nothing breaks. */
  startAnother(env?: Env): Promise<Server>;
}

export async function setScene(env: Env = {}, ownPostgresUrl?: string): Promise<Scene> {
  const database = await (ownPostgresUrl ? createDatabase(ownPostgresUrl) : createMigratedDatabase());
  const link = await startProxy(database.url);
  const server = await startServer({ env: { ...env, DATABASE_URL: link.through(database.url) } });
  const startAnother = (more?: Env): Promise<Server> =>
    startServer({ env: { ...env, DATABASE_URL: database.url, ...more } });
  return { database, link, server, customer: await newCustomer(server), startAnother };
}

/** Publishes as a producer does, again after each 503, and gives the outcome. */
export async function publish(customer: Customer, jobId: string, data?: Record<string, unknown>): Promise<any> {
  return waitFor(async () => {
    const { status, body } = await customer.api.post('/v1/messages', customer.job(jobId, {}, data));
    if (status !== 202) throw new Error(`Publishing answered ${status}: ${JSON.stringify(body)}`);
    return body;
  });
}

/** The outcome of each attempt by job id, once all of the customer's deliveries have succeeded. */
export async function outcomes(customer: Customer): Promise<Record<string, string[]>> {
  await customer.received();
  const entries = (await customer.deliveries()).map(async ({ id, job_id: jobId }) => {
    const { body } = await customer.api.get(`${customer.path}/deliveries/${id}`);
    return [jobId, body.attempts.map(({ outcome }: any) => outcome)];
  });
  return Object.fromEntries(await Promise.all(entries));
}

export function logged(server: Server, message: string): Promise<unknown> {
  return waitFor(() => server.logs.some(({ msg }) => msg === message), { what: `the log line "${message}"` });
}

export async function readinessBecomes(server: Server, checks: Record<string, 'up' | 'down'>): Promise<number> {
  const { status } = await waitFor(
    async () => {
      const reply = await server.get('/health/ready');
      return Object.entries(checks).every(([part, state]) => reply.body.checks[part] === state) && reply;
    },
    { what: `readiness to say ${JSON.stringify(checks)}`, timeoutMs: 120_000 },
  );
  return status;
}

/** Resolves with the process ids of the backends that wait for a lock, once there is one. */
export function blockedBackends(database: TestDatabase): Promise<number[]> {
  return waitFor(async () => {
    const rows = await database.query(
      `SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`,
    );
    return rows.length > 0 && rows.map(({ pid }) => pid);
  });
}
