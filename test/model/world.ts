import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  Api,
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
const runAhead = (ms: number): string => `
  CREATE OR REPLACE FUNCTION pg_catalog.now() RETURNS timestamptz STABLE LANGUAGE sql
    AS $$ SELECT real_now() + interval '${ms} ms' $$;
  CREATE OR REPLACE FUNCTION pg_catalog.clock_timestamp() RETURNS timestamptz VOLATILE LANGUAGE sql
    AS $$ SELECT real_clock_timestamp() + interval '${ms} ms' $$;`;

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
    readonly api: Api,
    private readonly server: Child,
    private readonly database: TestDatabase,
    private readonly clockFile: string,
  ) {}

  static async start(): Promise<World> {
    const database = await createDatabase();
    await database.query(KEEP_REAL_TIME + runAhead(0));
    const clockFile = join(temporaryFolder('clock'), 'ahead');
    const port = await freePort();
    const env = {
      ...TEST_ENV,
      PORT: String(port),
      DATABASE_URL: database.url,
      LOG_LEVEL: 'error',
      // A slow receiver answers when a step says so, however busy the machine is.
      REQUEST_TIMEOUT: '2m',
      NODE_OPTIONS: `--import=${new URL('shifted-clock.mjs', import.meta.url).href}`,
      CLOCK_FILE: clockFile,
    };
    // In a bundle, the preloaded module could not reach the server's clock.
    const server = spawnCli(['serve'], { env, command: BIN });
    const world = new World(new Api(`http://127.0.0.1:${port}`), server, database, clockFile);
    for (const place of PLACES) {
      const receiver = await startReceiver((request) => {
        receiver.requests.length = 0;
        return world.listeners.get(request.path.slice(1))?.(place, request) ?? GONE;
      });
      onCleanUp(() => receiver.close());
      world.origins.set(place, receiver.origin);
    }
    await waitFor(async () => (await world.api.get('/health/ready')).status === 200).catch((cause: unknown) => {
      throw new Error(`The server did not start:\n${world.server.output}`, { cause });
    });
    return world;
  }

  /** The server's clock has run on into a minute in which the model is not. */
  get isOverdue(): boolean {
    return Date.now() - this.movedAt >= MINUTE_MS;
  }

  /** The errors that the server has logged. */
  get errors(): string[] {
    return this.server.output.split('\n').filter((line) => /^{"level":"(error|fatal)"/.test(line));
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
    const aheadMs = Date.parse(this.timeOf(this.minute)) - this.movedAt;
    writeFileSync(this.clockFile, String(aheadMs));
    this.server.signal('SIGUSR2');
    await this.server.waitUntil('move its clock', () => this.server.stdout.includes(`ahead by ${aheadMs} ms`));
    await this.database.query(runAhead(aheadMs));
  }
}
