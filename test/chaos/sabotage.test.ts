import { beforeAll, describe, expect, it } from 'vitest';
import { lacks } from '../harness/needs.js';
import { check, RULE_NAMES, type RuleName } from './check.js';
import { gatherEvidence, type Evidence } from './evidence.js';
import { buildRig, type Rig } from './rig.js';
import { plant, SABOTAGES } from './sabotages.js';
import { Traffic } from './traffic.js';
import { hold, retentionPassesOffset, topicMadeAgain, untilConsuming, type Trouble } from './troubles.js';

const MESSAGES = 400;
const SHOWS: RuleName = 'what does not heal shows within a minute in the log, a metric and an alert';
const EXITS: RuleName = 'every exit logs its reason';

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
  let victims: { bug: number; id: string }[];

  async function runSound() {
    const rig = await buildRig(options);
    sound = await runThrough(rig, [retentionPassesOffset(rig), topicMadeAgain(rig)]);
  }

  // All the bugs share one run. Those that could hide each other strike different deliveries.
  async function runSabotaged() {
    const rig = await buildRig({ ...options, env: { LOG_LEVEL: 'silent' } });
    await rig.database.query(plant(SABOTAGES));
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

  it('has a planted bug for each of its rules', () => {
    expect(new Set([...SABOTAGES.map(({ breaks }) => breaks), SHOWS, EXITS])).toEqual(new Set(RULE_NAMES));
  });
});
