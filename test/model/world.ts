import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Pool } from 'undici';
import {
  ADMIN_KEY,
  BIN,
  createDatabase,
  freePort,
  onCleanUp,
  spawnCli,
  temporaryFolder,
  TEST_ENV,
  waitFor,
  type Child,
  type TestDatabase,
} from '../harness/index.js';
import { startReceiver, type ReceivedRequest, type Reply } from '../harness/receiver.js';
import { PLACES, type Place } from './model.js';

const MINUTE_MS = 60_000;
/** For an account whose sequence is over. */
const GONE = { status: 200, headers: { connection: 'close' } };

/** Postgres has its catalog in each database, so these replace the two functions for this one only. */
const KEEP_REAL_TIME = `
  ALTER FUNCTION pg_catalog.now RENAME TO real_now;
  ALTER FUNCTION pg_catalog.clock_timestamp RENAME TO real_clock_timestamp;`;

/**
 * A round of steps must fit into one minute of the server's time. So that it does on a busy machine too, the clocks run
 * `slowness` times slower once `fullSpeedMs` have passed since a leap.
 */
const PACE = { fullSpeedMs: 30_000, slowness: 6 };
const LONGEST_ROUND_MS = PACE.fullSpeedMs + (MINUTE_MS - PACE.fullSpeedMs) * PACE.slowness;

/** At the real time `at`, the clocks were set to `to`. */
interface Leap {
  at: number;
  to: number;
}

/** The same clock as in `shifted-clock.mjs`. In PL/pgSQL, since Postgres would parse an SQL body anew for each plan. */
const replaceClock = (name: string, volatility: string, { at, to }: Leap): string => `
  CREATE OR REPLACE FUNCTION pg_catalog.${name}() RETURNS timestamptz ${volatility} LANGUAGE plpgsql AS $$
    DECLARE
      passed CONSTANT interval := real_${name}() - '${new Date(at).toISOString()}';
      full_speed CONSTANT interval := '${PACE.fullSpeedMs} ms';
    BEGIN
      RETURN timestamptz '${new Date(to).toISOString()}'
        + least(passed, full_speed + (passed - full_speed) / ${PACE.slowness});
    END $$;`;
const setDatabaseClock = (leap: Leap): string =>
  replaceClock('now', 'STABLE', leap) + replaceClock('clock_timestamp', 'VOLATILE', leap);

/** What all accounts share: a server whose time can be moved, and a receiver for each place. */
export class World {
  readonly origins = new Map<Place, string>();
  /** By account id, which is the path of its URLs. */
  readonly listeners = new Map<string, (place: Place, request: ReceivedRequest) => Reply>();
  /** Whole minutes since the start. */
  minute = 0;
  private readonly startedAt = Date.now() + MINUTE_MS;
  private movedAt = Date.now();

  private constructor(
    private readonly connections: Pool,
    private readonly server: Child,
    private readonly database: TestDatabase,
    private readonly clockFile: string,
  ) {}

  static async start(): Promise<World> {
    const database = await createDatabase();
    const start = { at: Date.now(), to: Date.now() };
    await database.query(KEEP_REAL_TIME + setDatabaseClock(start));
    const clockFile = join(temporaryFolder('clock'), 'leap.json');
    writeFileSync(clockFile, JSON.stringify({ ...start, ...PACE }));
    const port = await freePort();
    const env = {
      ...TEST_ENV,
      PORT: String(port),
      DATABASE_URL: database.url,
      LOG_LEVEL: 'error',
      // A slow receiver answers when a step says so, however busy the machine is.
      REQUEST_TIMEOUT: '5m',
      NODE_OPTIONS: `--import=${new URL('shifted-clock.mjs', import.meta.url).href}`,
      CLOCK_FILE: clockFile,
    };
    // In a bundle, the preloaded module could not reach the server's clock.
    const server = spawnCli(['serve'], { env, command: BIN });
    const connections = new Pool(`http://127.0.0.1:${port}`);
    onCleanUp(() => connections.destroy());
    const world = new World(connections, server, database, clockFile);
    for (const place of PLACES) {
      const receiver = await startReceiver((request) => {
        receiver.requests.length = 0;
        return world.listeners.get(request.path.slice(1))?.(place, request) ?? GONE;
      });
      onCleanUp(() => receiver.close());
      world.origins.set(place, receiver.origin);
    }
    await waitFor(async () => (await world.call('GET', '/health/ready')).status === 200).catch((cause: unknown) => {
      throw new Error(`The server did not start:\n${world.server.output}`, { cause });
    });
    return world;
  }

  /** The server's clock has run on into a minute in which the model is not. */
  get isOverdue(): boolean {
    return Date.now() - this.movedAt >= LONGEST_ROUND_MS;
  }

  /** The errors that the server has logged. */
  get errors(): string[] {
    return this.server.output.split('\n').filter((line) => /^{"level":"(error|fatal)"/.test(line));
  }

  /** The harness's `Api` uses `fetch`, which would cost the long run a sixth of its time. */
  async call(method: string, path: string, json?: unknown): Promise<{ status: number; body: any }> {
    const headers = {
      authorization: `Bearer ${ADMIN_KEY}`,
      ...(json !== undefined && { 'content-type': 'application/json' }),
    };
    const { statusCode, body } = await this.connections.request({ method, path, headers, body: JSON.stringify(json) });
    const text = await body.text();
    return { status: statusCode, body: text && JSON.parse(text) };
  }

  timeOf(minute: number): string {
    return new Date(this.startedAt + minute * MINUTE_MS).toISOString();
  }

  minuteOf(time: string): number {
    return Math.floor((Date.parse(time) - this.startedAt) / MINUTE_MS);
  }

  /** Sets both clocks to the start of a later minute. The database's goes last, since it decides what is due. */
  async pass(minutes: number): Promise<void> {
    this.minute += minutes;
    this.movedAt = Date.now();
    const leap = { at: this.movedAt, to: Date.parse(this.timeOf(this.minute)) };
    writeFileSync(this.clockFile, JSON.stringify({ ...leap, ...PACE }));
    this.server.signal('SIGUSR2');
    await this.server.waitUntil('move its clock', () => this.server.stdout.includes(`leapt to ${leap.to}`));
    await this.database.query(setDatabaseClock(leap));
  }
}
