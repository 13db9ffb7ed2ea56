import { setTimeout as sleep } from 'node:timers/promises';
import { startKafka, startPostgres } from '../harness/index.js';
import { check, type RuleName } from './check.js';
import type { Dice } from './dice.js';
import { gatherEvidence, type Evidence } from './evidence.js';
import { kafkaTarget, linkTarget, postgresTarget, processTarget, type Target } from './faults.js';
import { buildRig, type Rig } from './rig.js';
import { Traffic } from './traffic.js';

export interface ChaosOptions {
  seed: number;
  /** Faults and messages go on until the time and both counts are reached. */
  minutes: number;
  messages: number;
  faults: number;
  /** Messages a second. */
  rate: number;
  servers: number;
  /** Scales the quiet time between faults. */
  rest: number;
  log: (line: string) => void;
}

export interface ChaosResult {
  rig: Rig;
  /** The name of each fault that struck. */
  faults: string[];
  seconds: number;
  evidence: Evidence;
  broken: Map<RuleName, string[]>;
}

/** Deals a target's faults from a shuffled deck, so that each kind comes up equally often. */
async function torment(
  target: Target,
  dice: Dice,
  { rest, log }: ChaosOptions,
  struck: string[],
  isOver: () => boolean,
): Promise<void> {
  for (let round = 0; ; round++) {
    for (const fault of dice.shuffle(`${target.name} ${round}`, target.faults)) {
      const turn = `${target.name} ${round} ${fault.name}`;
      await sleep(rest * dice.between(`rest ${turn}`, ...target.rest));
      if (isOver()) return;
      log(`${target.name}: ${fault.name}`);
      const hit = await fault.strike((least, most) => dice.between(`${turn} ${least} ${most}`, least, most));
      if (hit === false) log(`${target.name}: ${fault.name} found nothing to hit`);
      else struck.push(fault.name);
    }
  }
}

/** One whole run, on a Postgres and a Kafka of its own. The caller cleans up. */
export async function runChaos(options: ChaosOptions): Promise<ChaosResult> {
  const [postgres, kafka] = await Promise.all([startPostgres(), startKafka()]);
  const rig = await buildRig({ ...options, postgres, kafka });
  const targets = [
    ...rig.nodes.map(processTarget),
    ...rig.nodes.map(linkTarget),
    postgresTarget(postgres, rig),
    ...(rig.topic ? [kafkaTarget(kafka, rig.topic, rig)] : []),
  ];
  const start = performance.now();
  const faults: string[] = [];
  const isOver = (): boolean =>
    performance.now() - start >= options.minutes * 60_000 &&
    faults.length >= options.faults &&
    rig.ledger.accepted.size >= options.messages;
  let calm = false;
  await Promise.all([
    Promise.all(targets.map((target) => torment(target, rig.dice, options, faults, isOver))).finally(
      () => (calm = true),
    ),
    new Traffic(rig).run(options.rate, () => calm),
  ]);
  const seconds = (performance.now() - start) / 1000;
  options.log('the faults are over; waiting for the service to finish');
  const evidence = await gatherEvidence(rig);
  return { rig, faults, seconds, evidence, broken: check(evidence) };
}
