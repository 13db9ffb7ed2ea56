import { beforeAll, describe, expect, it } from 'vitest';
import { lacks } from '../harness/needs.js';
import { check, RULE_NAMES, type RuleName } from './check.js';
import { gatherEvidence, type Evidence } from './evidence.js';
import { buildRig, type Rig } from './rig.js';
import { plant, SABOTAGES } from './sabotages.js';
import { Traffic } from './traffic.js';
import { hold, retentionPassesOffset, topicMadeAgain, untilConsuming, type Trouble } from './troubles.js';
import { Witnesses } from './witnesses.js';

const MESSAGES = 400;
const SHOWS: RuleName = 'what does not heal shows within a minute in the log, a metric and an alert';
const EXITS: RuleName = 'every exit logs its reason';
const HELD: RuleName = 'every record that Kafka still holds is delivered';
const UNDONE: RuleName = 'nothing goes to a URL or with a secret that the database does not hold';
const ROLLBACKS: RuleName = 'each rollback is on record once, and nothing else is';

async function runThrough(rig: Rig, troubles: Trouble[]): Promise<Evidence> {
  await untilConsuming(rig);
  await new Traffic(rig).run(1000, (made) => made >= MESSAGES);
  await rig.topic.consumed();
  let over = false;
  const strike = async () => {
    for (const trouble of troubles) await hold(rig, trouble);
  };
  await Promise.all([strike().finally(() => (over = true)), new Traffic(rig, MESSAGES).run(40, () => over)]);
  return gatherEvidence(rig);
}

describe.skipIf(lacks('postgres', 'kafka', 'prometheus'))('the checker', () => {
  const options = { seed: 1, servers: 1, scrapeSeconds: 2 };
  let sound: Evidence;
  let broken: Map<RuleName, string[]>;
  let witnesses: Witnesses;
  let victims: { bug: number; id: string }[];

  async function runSound() {
    const rig = await buildRig(options);
    sound = await runThrough(rig, [retentionPassesOffset(rig), topicMadeAgain(rig)]);
  }

  // All the bugs share one run. Those that could hide each other strike different deliveries.
  async function runSabotaged() {
    const rig = await buildRig({ ...options, env: { LOG_LEVEL: 'silent' } });
    await rig.database.query(plant(SABOTAGES));
    witnesses = new Witnesses(rig.nodes);
    broken = check(await runThrough(rig, [retentionPassesOffset(rig)]));
    victims = await rig.database.query('SELECT * FROM victims');
  }

  beforeAll(() => Promise.all([runSound(), runSabotaged()]).then(() => undefined));

  it('finds nothing wrong with the service as it is, though Kafka drops records twice', () => {
    expect(check(sound)).toEqual(new Map());
  });

  it.for(SABOTAGES.map(({ bug }, n) => [bug, n] as const))('notices a service that %s', ([, n]) => {
    const { breaks, says } = SABOTAGES[n]!;
    const victim = victims.find(({ bug }) => bug === n)?.id ?? 'no victim';
    expect(broken.get(breaks)?.join('\n')).toContain(says.replace('VICTIM', victim));
  });

  it('notices a service that logs nothing', () => {
    expect(broken.get(SHOWS)).toContain('retention passes the offset showed in no log');
    expect(broken.get(EXITS)).toEqual(['server 1 exited without a reason in its log']);
  });

  // Planting these would take a minute of waiting each, so the evidence is changed instead.
  it.for(['metric', 'alert'])('notices a trouble whose %s is missing or late', (sign) => {
    const shownAfter = (ms: number | null) => {
      const sightings = sound.sightings.map((each) => ({
        ...each,
        shown: { ...each.shown, [sign]: ms && each.from + ms },
      }));
      return check({ ...sound, sightings }).get(SHOWS);
    };
    expect(shownAfter(null)).toContain(`topic made again showed in no ${sign}`);
    expect(shownAfter(60_001)).toContain(`topic made again showed in the ${sign} only after 60001 ms`);
    expect(shownAfter(60_000)).toBeUndefined();
  });

  it.for(['records_deleted', 'topic_recreated'])('notices a gap of %s that is missing, or has no cause', (reason) => {
    const casesWith = (changes: Partial<Evidence>) =>
      check({ ...sound, ...changes })
        .get('what Kafka dropped unread lies in a gap on record')
        ?.join('\n');
    expect(casesWith({ events: sound.events.filter(({ data }) => data.reason !== reason) })).toContain('is in no gap');
    expect(casesWith({ losses: sound.losses.filter((loss) => loss.reason !== reason) })).toContain('had not happened');
  });

  it('notices an ordered endpoint that does not follow the publisher', () => {
    const places = new Map(
      [...sound.places].map(([jobId, its]) => [jobId, its.map(({ rank }) => ({ line: 'one', rank: -rank }))]),
    );
    const cases = check({ ...sound, places }).get('an ordered endpoint gets one at a time, in the order of publishing');
    expect(cases?.join()).toContain('is behind a later message');
  });

  describe('after a failover', () => {
    const failover = (): Evidence['failovers'][number] => ({
      keptPosition: sound.events.length,
      lostEvents: 5,
      undone: new Set(),
      promotedAt: 0,
      witnesses: 1,
    });
    const rollback = (n: number, since: number) => ({
      position: sound.events.length + n,
      stream: `rbk_${n}`,
      version: 1,
      type: 'HistoryRolledBack',
      account_id: null,
      at: Date.now(),
      data: { publish_again_since: new Date(since).toISOString() },
    });
    const without = (jobId: string) => sound.events.filter(({ data }) => (data.job_id ?? data.batch_id) !== jobId);

    it('excuses a message from HTTP only within a recorded rollback, and none that Kafka holds', () => {
      const sentAt = sound.sentOverHttp.get('job_0')!;
      const lostWith = (since: number) =>
        check({ ...sound, events: [...without('job_0'), rollback(1, since)] }).get('none is lost');
      const [inKafka = ''] = sound.heldByKafka;

      expect(lostWith(sentAt)).toBeUndefined();
      expect(lostWith(sentAt + 1)?.join()).toContain('job_0 has no delivery');
      expect(check({ ...sound, events: [...without(inKafka), rollback(1, 0)] }).get(HELD)).toHaveLength(1);
    });

    it('notices a rollback that is missing, doubled or has no cause', () => {
      const cases = (failovers: Evidence['failovers'], records: number[]) =>
        check({ ...sound, failovers, events: [...sound.events, ...records.map((n) => rollback(n, 0))] }).get(ROLLBACKS);

      expect(cases([failover()], [1])).toBeUndefined();
      expect(cases([failover()], [])).toEqual(['failover 1 lost 5 events, and is on record 0 times']);
      expect(cases([{ ...failover(), witnesses: 0 }], [])).toBeUndefined();
      expect(cases([failover()], [1, 2])).toEqual(['failover 1 lost 5 events, and is on record 2 times']);
      expect(cases([], [1])).toEqual(['rbk_1 follows no failover']);
    });

    it('knows from the link alone of which events a process has heard', () => {
      expect(witnesses.count(MESSAGES)).toBeGreaterThan(0);
      expect(witnesses.count(1_000_000)).toBe(0);
    });

    it('notices a request with a URL or a secret that was undone', () => {
      const probePosts = [{ jobId: 'probe_1', undoneUrl: true, undoneSecret: true }];
      expect(check({ ...sound, probePosts }).get(UNDONE)).toHaveLength(2);
    });
  });

  it('has a planted bug for each of its rules', () => {
    expect(new Set([...SABOTAGES.map(({ breaks }) => breaks), SHOWS, EXITS, HELD, UNDONE, ROLLBACKS])).toEqual(
      new Set(RULE_NAMES),
    );
  });
});
