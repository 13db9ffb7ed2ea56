import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';
import { canMakeSmallDisk, makeSmallDisk, startKafka, startPostgres, temporaryFolder } from '../harness/index.js';
import { check, type RuleName } from './check.js';
import type { Dice } from './dice.js';
import { gatherEvidence, type Evidence } from './evidence.js';
import { failoverFault } from './failover.js';
import { kafkaTarget, linkTarget, postgresTarget, processTarget, type Fault, type Target } from './faults.js';
import { buildRig, type Rig } from './rig.js';
import { Traffic } from './traffic.js';
import * as troubles from './troubles.js';

/** As deploy/alerts.yml asks. */
const SCRAPE_SECONDS = 15;
/** In a run of each fault once, one that finds nothing to hit is tried again for this long. */
const KEEP_TRYING_MS = 300_000;
/** After so many, the harness itself is taken to be broken, and the faults end. */
const MOST_MISHAPS = 10;

/** Short enough that history leaves all through a run, and that late duplicates meet archived originals. */
const ARCHIVE_AFTER = '10s';

/** A broker notes where its logs start only once a minute, so one that is killed would bring deleted records back. */
const BROKER = { properties: { 'log.flush.start.offset.checkpoint.interval.ms': 200, 'log.initial.task.delay.ms': 0 } };

export interface ChaosOptions {
  seed: number;
  /**
   * `full`: each trouble is held until it shows, and then all faults overlap. `once`: the same, but each part has each
   * fault once. `short`: only the overlapping faults that need no second broker, small disk or Prometheus.
   */
  plan: 'full' | 'once' | 'short';
  /** Faults and messages go on until the time and both counts are reached. */
  minutes: number;
  messages: number;
  faults: number;
  /** Messages a second. */
  rate: number;
  servers: number;
  /** Scales the quiet time between faults. */
  rest: number;
  /** Only the faults with one of these words in their names, and no trouble is held. */
  only?: string[];
  /** Ends the faults early. The rules are checked all the same. */
  stop?: AbortSignal;
  command?: string;
  log: (line: string) => void;
}

export interface ChaosResult {
  rig: Rig;
  /** The name of each fault that struck. */
  faults: string[];
  /** What the harness failed to carry out. */
  mishaps: string[];
  seconds: number;
  evidence: Evidence;
  broken: Map<RuleName, string[]>;
}

/** What a run has done so far. */
class Progress {
  readonly faults: string[] = [];
  readonly mishaps: string[] = [];

  constructor(private readonly options: ChaosOptions) {}

  get isCutShort(): boolean {
    return this.options.stop?.aborted || this.mishaps.length >= MOST_MISHAPS;
  }

  noteMishap(what: string, error: unknown): void {
    this.mishaps.push(`${what}: ${inspect(error)}`);
    this.options.log(`the harness failed at ${this.mishaps.at(-1)}`);
  }

  /** Gives whether it struck. */
  async strike(label: string, name: string, strike: () => Promise<boolean | void>): Promise<boolean> {
    const { log } = this.options;
    log(`${label}: ${name}`);
    try {
      if ((await strike()) !== false) {
        if (this.faults.push(name) % 50 === 0) log(`${this.faults.length} faults have struck`);
        return true;
      }
      log(`${label}: ${name} found nothing to hit`);
    } catch (error) {
      this.noteMishap(name, error);
    }
    return false;
  }
}

/** Deals a target's faults from a shuffled deck, so that each kind comes up equally often. */
async function torment(
  target: Target,
  dice: Dice,
  { plan, rest, log }: ChaosOptions,
  progress: Progress,
  isOver: () => boolean,
): Promise<void> {
  const giveUpAt = performance.now() + KEEP_TRYING_MS;
  let deck = target.faults;
  for (let round = 0; deck.length > 0; round++) {
    if (plan === 'once' && performance.now() > giveUpAt) {
      return log(`${target.name}: left out, with nothing to hit: ${deck.map(({ name }) => name).join(', ')}`);
    }
    for (const fault of dice.shuffle(`${target.name} ${round}`, deck)) {
      const turn = `${target.name} ${round} ${fault.name}`;
      await sleep(rest * dice.between(`rest ${turn}`, ...target.rest));
      if (progress.isCutShort || (plan !== 'once' && isOver())) return;
      const lasting = (least: number, most: number): number => dice.between(`${turn} ${least} ${most}`, least, most);
      const hit = await progress.strike(target.name, fault.name, () => fault.strike(lasting));
      if (plan === 'once' && hit) deck = deck.filter((other) => other !== fault);
    }
  }
}

interface Stage {
  rig: Rig;
  /** Held one at a time, with no other fault, so that each sign has one cause. */
  held: troubles.Trouble[];
  targets: Target[];
}

async function setUp(options: ChaosOptions): Promise<Stage> {
  const { plan, log } = options;
  const isShort = plan === 'short';
  const disk = !isShort && canMakeSmallDisk() ? await makeSmallDisk(troubles.DISK_MEGABYTES) : undefined;
  if (!isShort && !disk) log('the full disk is left out: it needs Linux, and the right to mount a tmpfs');
  const [postgres, kafka] = await Promise.all([startPostgres({ disk }), startKafka(BROKER)]);
  const second = isShort ? undefined : await kafka.addBroker(BROKER);
  const rig = await buildRig({
    ...options,
    postgres,
    env: { ARCHIVE_URL: pathToFileURL(temporaryFolder('archive')).href, ARCHIVE_AFTER },
    brokers: second ? [kafka, second] : [kafka],
    scrapeSeconds: isShort ? undefined : SCRAPE_SECONDS,
  });

  const ofPostgres = [troubles.readOnlyDatabase(postgres), ...(disk ? [troubles.fullDisk(disk)] : [])];
  const ofKafka = second
    ? [troubles.retentionPassesOffset(rig), troubles.topicMadeAgain(rig), troubles.brokerAway(second)]
    : [];
  const brief = (some: troubles.Trouble[]): Fault[] => (plan === 'once' ? [] : some.map(troubles.briefly));
  const isWanted = ({ name }: Fault): boolean => options.only?.some((word) => name.includes(word)) ?? true;
  return {
    rig,
    // Those of Postgres share an alert, which has time to end while one of Kafka's is held between them.
    held: options.only ? [] : ofKafka.flatMap((trouble, i) => [...ofPostgres.slice(i, i + 1), trouble]),
    targets: [
      ...rig.nodes.map((node) => processTarget(node, rig)),
      ...rig.nodes.map(linkTarget),
      postgresTarget(postgres, rig, [failoverFault(postgres, rig), ...brief(ofPostgres)]),
      kafkaTarget(kafka, rig, brief(ofKafka)),
    ].map((target) => ({ ...target, faults: target.faults.filter(isWanted) })),
  };
}

/** One whole run, on a Postgres and a Kafka of its own. The caller cleans up. */
export async function runChaos(options: ChaosOptions): Promise<ChaosResult> {
  const { rig, held, targets } = await setUp(options);
  const start = performance.now();
  const progress = new Progress(options);
  const { faults, mishaps } = progress;

  async function strike(): Promise<void> {
    await troubles.untilConsuming(rig);
    for (const trouble of held) {
      if (!progress.isCutShort)
        await progress.strike('until it shows', trouble.name, () => troubles.hold(rig, trouble));
    }
    const endAt = performance.now() + options.minutes * 60_000;
    const isOver = (): boolean =>
      performance.now() >= endAt && faults.length >= options.faults && rig.ledger.accepted.size >= options.messages;
    await Promise.all(targets.map((target) => torment(target, rig.dice, options, progress, isOver)));
  }

  let calm = false;
  const traffic = new Traffic(rig)
    .run(options.rate, () => calm)
    .catch((error) => progress.noteMishap('publishing', error));
  await Promise.all([strike().finally(() => (calm = true)), traffic]);
  const seconds = (performance.now() - start) / 1000;
  options.log('the faults are over; waiting for the service to finish');
  const evidence = await gatherEvidence(rig);
  return { rig, faults, mishaps, seconds, evidence, broken: check(evidence) };
}
