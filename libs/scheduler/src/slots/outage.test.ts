import { describe, expect, it } from 'vitest';
import type { Slot } from './destination.js';
import { Slots } from './slots.js';

const DEFAULTS = { total: 1000, perDestination: 64, timeoutMs: 30_000 };
const STEP_MS = 10;
const MINUTE = 60_000;
const HANGS = Infinity;

class SimulatedLane {
  readonly destination: string;
  /** When each delivery that waits fell due. */
  readonly due: number[] = [];
  /** How long each delivery that was sent had waited. */
  readonly waits: number[] = [];
  readonly triedAt: number[] = [];
  answered = 0;

  constructor(
    readonly accountId: string,
    public answersInMs: number,
    origin = '',
  ) {
    this.destination = `${accountId} ${origin}`;
  }
}

/** The dispatcher's loop and the receivers, on a simulated clock. */
class Simulation {
  now = 0;
  slots = new Slots<SimulatedLane>(DEFAULTS, () => this.now);
  private readonly endings = new Map<number, (() => void)[]>();
  readonly eachStep: (() => void)[] = [];

  publish(lane: SimulatedLane, count = 1) {
    for (let i = 0; i < count; i++) lane.due.push(this.now);
    this.slots.offer(lane, true);
  }

  /** 100 a second from now on, to a receiver that takes 100 ms. */
  steadySender() {
    const lane = new SimulatedLane('steady', 100);
    this.eachStep.push(() => this.publish(lane));
    return lane;
  }

  restart(lanes: SimulatedLane[]) {
    this.endings.clear();
    this.slots = new Slots(DEFAULTS, () => this.now);
    for (const lane of lanes) this.slots.offer(lane, false);
  }

  run(ms: number, until = () => false) {
    for (const end = this.now + ms; this.now < end && !until(); this.now += STEP_MS) {
      for (const ending of this.endings.get(this.now) ?? []) ending();
      this.endings.delete(this.now);
      for (const step of this.eachStep) step();
      for (let dealt = this.slots.deal(); dealt.size > 0; dealt = this.slots.deal()) {
        for (const [lane, slots] of dealt) {
          this.slots.withdraw(lane);
          for (const slot of slots.splice(0, lane.due.length)) this.send(lane, slot);
          for (const slot of slots) this.slots.release(slot, 'unsent');
          if (slots.length === 0) this.slots.offer(lane, false);
        }
      }
    }
  }

  private send(lane: SimulatedLane, slot: Slot) {
    lane.waits.push(this.now - lane.due.shift()!);
    lane.triedAt.push(this.now);
    this.slots.start(slot);
    const hangs = lane.answersInMs === HANGS;
    const at = this.now + (hangs ? DEFAULTS.timeoutMs : lane.answersInMs);
    if (!this.endings.has(at)) this.endings.set(at, []);
    this.endings.get(at)!.push(() => {
      this.slots.release(slot, hangs ? 'timed_out' : 'answered');
      if (hangs) this.publish(lane);
      else lane.answered++;
    });
  }
}

const accounts = (count: number, answersInMs: number) =>
  Array.from({ length: count }, (_, i) => new SimulatedLane(`account ${i}`, answersInMs));
const longest = (values: number[]) => values.reduce((a, b) => Math.max(a, b), 0);

/** How many each of the 5,000 has had answered just before it hangs. */
describe.each([
  ['new', 0],
  ['healthy until then', 1],
  ['busy until then', 10],
])('beside 5,000 accounts, %s, that hang with 100,000 due', (_, answered) => {
  function outage(simulation = new Simulation()) {
    const hung = accounts(5000, 100);
    if (answered > 0) for (const lane of hung) simulation.publish(lane, answered);
    simulation.run(MINUTE, () => hung.every((lane) => lane.answered === answered));
    for (const lane of hung) {
      lane.answersInMs = HANGS;
      simulation.publish(lane, 20);
    }
    return { simulation, hung };
  }

  it('a steady account never waits, from the first second on', () => {
    const simulation = new Simulation();
    const steady = simulation.steadySender();
    simulation.run(3000);
    outage(simulation);
    steady.waits.length = 0;
    simulation.run(2 * MINUTE);
    expect(steady.waits.length).toBeGreaterThanOrEqual(12_000);
    expect(longest(steady.waits)).toBeLessThan(50);
  });

  it.each([false, true])('a first message leaves within a second, whenever it comes (more work comes: %s)', (more) => {
    const { simulation, hung } = outage();
    if (more) simulation.eachStep.push(() => simulation.publish(hung[((simulation.now / STEP_MS) * 7) % 5000]));
    for (let i = 0; i < 30; i++) {
      simulation.run(4130);
      const newcomer = new SimulatedLane(`newcomer ${i}`, 100);
      simulation.publish(newcomer);
      simulation.run(1000);
      expect(newcomer.answered, `at ${simulation.now} ms`).toBe(1);
    }
  });

  it('accounts that send now and then get through, even before the first timeout', () => {
    const { simulation } = outage();
    simulation.run(2000);
    const quiet = Array.from({ length: 250 }, (_, i) => new SimulatedLane(`quiet ${i}`, 100));
    for (const lane of quiet) {
      simulation.publish(lane);
      simulation.run(100);
    }
    simulation.run(1000);
    expect(quiet.filter((lane) => lane.answered === 0)).toHaveLength(0);
  });

  it('each is tried every 10 minutes, and one that comes back is then at full speed', () => {
    const { simulation, hung } = outage();
    simulation.run(20 * MINUTE);
    const gaps = hung.flatMap(({ triedAt }) => [...triedAt, simulation.now].map((at, i) => at - (triedAt[i - 1] ?? 0)));
    expect(longest(gaps)).toBeLessThan(10 * MINUTE);
    expect(simulation.slots.usage().requests.hanging).toBeLessThanOrEqual(350);

    const back = hung[2500];
    back.answersInMs = 100;
    simulation.publish(back, 5000);
    simulation.run(10 * MINUTE, () => back.answered > answered);
    simulation.run(2000);
    const before = back.answered;
    simulation.run(1000);
    expect(back.answered - before).toBe(640);
  });

  it.each([5000, MINUTE])('a steady sender that starts %i ms into it reaches full speed', (after) => {
    const { simulation } = outage();
    simulation.run(after);
    const steady = simulation.steadySender();
    simulation.run(4000);
    steady.waits.length = 0;
    simulation.run(MINUTE);
    expect(steady.due).toEqual([]);
    expect(longest(steady.waits)).toBeLessThan(50);
  });
});

it('finds a steady sender among 5,000 that hang within seconds of a restart', () => {
  const simulation = new Simulation();
  const hung = accounts(5000, HANGS);
  for (const lane of hung) simulation.publish(lane, 20);
  const steady = new SimulatedLane('steady', 100);
  simulation.publish(steady, 300);
  simulation.restart(hung.toSpliced(2500, 0, steady));
  simulation.run(STEP_MS);
  simulation.eachStep.push(() => simulation.publish(steady));
  simulation.run(5000);
  steady.waits.length = 0;
  simulation.run(MINUTE);
  expect(steady.due).toEqual([]);
  expect(longest(steady.waits)).toBeLessThan(50);
});

it.each([
  [10, 1],
  [200, 1],
  [5000, 1],
  [200, 20],
  [5000, 20],
])('keeps at least 840 slots busy for 5,000 new accounts that answer in %i ms, with %i each', (answersInMs, each) => {
  const simulation = new Simulation();
  const lanes = accounts(5000, answersInMs);
  for (const lane of lanes) simulation.publish(lane, each);
  const rounds = Math.ceil((5000 * each) / 840);
  simulation.run(rounds * answersInMs + STEP_MS);
  expect(lanes.filter((lane) => lane.answered < each)).toHaveLength(0);
});

it.each([
  [220, 0.99],
  [5000, 0.5],
])('beside %i new accounts that hang, 30 that need five slots each send %d of their work at once', (count, share) => {
  const simulation = new Simulation();
  const busy = Array.from({ length: 30 }, (_, i) => new SimulatedLane(`busy ${i}`, 500));
  simulation.eachStep.push(() =>
    busy.forEach((lane, i) => (simulation.now / STEP_MS + i) % 10 === 0 && simulation.publish(lane)),
  );
  simulation.run(5000);
  for (const lane of accounts(count, HANGS)) simulation.publish(lane, 20);
  for (const lane of busy) lane.waits.length = 0;
  simulation.run(90_000);
  expect(busy.flatMap((lane) => lane.waits).filter((ms) => ms === 0).length).toBeGreaterThan(27_000 * share);
});

it('lets nobody be crowded out by one account whose 5,000 origins hang', () => {
  const simulation = new Simulation();
  for (let i = 0; i < 5000; i++) simulation.publish(new SimulatedLane('wide', HANGS, `origin ${i}`), 20);
  for (let i = 0; i < 10; i++) {
    simulation.run(11_000);
    const others = Array.from({ length: 200 }, (_, n) => new SimulatedLane(`other ${i} ${n}`, 100));
    for (const lane of others) simulation.publish(lane);
    simulation.run(STEP_MS);
    expect(others.flatMap((lane) => lane.waits)).toEqual(others.map(() => 0));
  }
});
