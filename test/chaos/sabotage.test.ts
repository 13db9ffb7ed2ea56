import { beforeAll, describe, it } from 'vitest';
import { startPostgres, type Postgres } from '../harness/index.js';
import { lacks } from '../harness/needs.js';
import { check, RULE_NAMES, type RuleName } from './check.js';
import { gatherEvidence, type Evidence } from './evidence.js';
import { buildRig } from './rig.js';
import { Traffic } from './traffic.js';

const MESSAGES = 200;

/** A bug planted in the running service, as a row trigger in its database. */
interface Sabotage {
  bug: string;
  on: string;
  /** The trigger's body. `once()` is true the first time that it is asked. */
  does: string;
  breaks: RuleName;
  /** Part of what the checker must say. */
  says: string;
}

const SABOTAGE: Sabotage[] = [
  {
    bug: 'forgets to queue a delivery',
    on: 'BEFORE INSERT ON queue',
    does: 'IF once() THEN RETURN NULL; END IF',
    breaks: 'none is lost',
    says: 'never ended',
  },
  {
    bug: 'acknowledges a message and records no delivery of it',
    on: 'BEFORE INSERT ON events',
    does: `IF (CASE WHEN NEW.type = 'DeliveryRequested' THEN once() END) THEN NEW.type = 'Nothing'; END IF`,
    breaks: 'none is lost',
    says: 'has no delivery to',
  },
  {
    bug: 'shows a delivery that succeeded as failed',
    on: 'BEFORE UPDATE ON deliveries',
    does: `IF (CASE WHEN NEW.status = 'succeeded' THEN once() END) THEN NEW.status = 'failed'; END IF`,
    breaks: 'none is lost',
    says: 'but the API shows failed',
  },
  {
    bug: 'does not recognise a message that it has seen',
    on: 'AFTER INSERT ON messages',
    does: 'UPDATE messages SET dedup_key = gen_random_uuid() WHERE id = NEW.id',
    breaks: 'one delivery for each message and destination',
    says: 'is a second delivery',
  },
  {
    bug: 'changes a payload',
    on: 'BEFORE INSERT ON bodies',
    does: `NEW.body = NEW.body || ' '::bytea`,
    breaks: 'what arrives is what was published, signed, at its own URL',
    says: 'arrived as',
  },
  {
    bug: 'sends without taking the lease',
    on: 'BEFORE UPDATE ON queue',
    does: `IF (CASE WHEN NEW.state = 'leased' THEN once() END) THEN
             NEW.state = 'ready'; NEW.lease_token = NULL;
           END IF`,
    breaks: 'every POST is an attempt on record',
    says: '2 POSTs are on record as attempt 1',
  },
  {
    bug: 'records an attempt as something else',
    on: 'BEFORE INSERT ON events',
    does: `IF (CASE WHEN NEW.type = 'AttemptSucceeded' THEN once() END) THEN NEW.type = 'Nothing'; END IF`,
    breaks: 'every POST is an attempt on record',
    says: 'is not on record',
  },
  {
    bug: 'leaves a delivery in the queue after its success',
    on: 'AFTER DELETE ON queue',
    does: `IF OLD.attempt_number = 1 THEN
             OLD.state = 'waiting'; OLD.due_at = now(); OLD.attempt_number = 2; OLD.lease_token = NULL;
             INSERT INTO queue SELECT OLD.*;
           END IF`,
    breaks: 'every repeat follows a failed or abandoned attempt',
    says: 'again after it had succeeded',
  },
  {
    bug: 'records successes as failures',
    on: 'BEFORE INSERT ON events',
    does: `IF NEW.type = 'AttemptSucceeded' AND NEW.position % 4 = 0 THEN NEW.type = 'AttemptFailed'; END IF`,
    breaks: 'no success is turned into a failure',
    says: 'got 200, but',
  },
  {
    bug: 'records failures as successes',
    on: 'BEFORE INSERT ON events',
    does: `IF NEW.type = 'AttemptFailed' AND NEW.data LIKE '%error_message%' THEN NEW.type = 'AttemptSucceeded'; END IF`,
    breaks: 'every success was answered with 200',
    says: 'never got a 200',
  },
  {
    bug: 'gives up after the first failure',
    on: 'BEFORE INSERT ON deliveries',
    does: `IF NEW.version = 1 THEN NEW.automatic_failures = 5; END IF`,
    breaks: 'a delivery fails only when its retries are used up',
    says: 'failed after 1 failed attempts',
  },
  {
    bug: 'skips a position',
    on: 'BEFORE UPDATE ON event_counter',
    does: 'IF once() THEN NEW.position = NEW.position + 1; END IF',
    breaks: 'positions and versions have no gaps',
    says: 'follows',
  },
  {
    bug: 'lets the read model drift from the events',
    on: 'BEFORE UPDATE ON deliveries',
    does: 'NEW.last_status_code = 299',
    breaks: 'audit verify passes',
    says: '299',
  },
  {
    bug: 'fails a request with an error of its own',
    on: 'BEFORE INSERT ON messages',
    does: `IF once() THEN RAISE 'a bug'; END IF`,
    breaks: 'no server exits, hangs or answers 500',
    says: 'answered 500',
  },
];

function plant({ on, does }: Sabotage, n: number): string {
  return `
    CREATE SEQUENCE turns_${n};
    CREATE FUNCTION bug_${n}() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN ${does.replace('once()', `nextval('turns_${n}') = 1`)}; RETURN NEW; END $$;
    CREATE TRIGGER bug_${n} ${on} FOR EACH ROW EXECUTE FUNCTION bug_${n}();`;
}

describe.skipIf(lacks('own-postgres'))('the checker', () => {
  let postgres: Postgres;
  beforeAll(async () => void (postgres = await startPostgres()));

  async function runWith(bugs: Sabotage[]): Promise<Evidence> {
    const rig = await buildRig({ seed: 1, servers: 1, postgres });
    if (bugs.length > 0) await rig.database.query(bugs.map(plant).join(''));
    await new Traffic(rig).run(1000, (made) => made >= MESSAGES);
    return gatherEvidence(rig);
  }

  it.concurrent('finds nothing wrong with the service as it is', async ({ expect }) => {
    expect(check(await runWith([]))).toEqual(new Map());
  });

  // One run for each bug would take minutes, so bugs that leave each other's traces alone share one.
  describe.concurrent.each([
    ['what is stored', SABOTAGE.filter(({ on }) => /events|event_counter|bodies/.test(on))],
    ['the read model', SABOTAGE.filter(({ on }) => /deliveries|messages/.test(on))],
    ['the queue', SABOTAGE.filter(({ on }) => /queue/.test(on))],
  ])('with bugs planted in %s', (_, bugs) => {
    let broken: Map<RuleName, string[]>;
    beforeAll(async () => void (broken = check(await runWith(bugs))));

    it.for(bugs.map((each) => [each.bug, each] as const))('notices a service that %s', ([, each], { expect }) => {
      expect(broken.get(each.breaks)?.join('\n')).toContain(each.says);
    });
  });

  it('has a planted bug for each of its rules', ({ expect }) => {
    expect(new Set(SABOTAGE.map(({ breaks }) => breaks))).toEqual(new Set(RULE_NAMES));
  });
});
