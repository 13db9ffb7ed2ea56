import fc from 'fast-check';
import { Account } from './account.js';
import { compare } from './compare.js';
import { anyMove, ending, NothingToPick, opening, type Move, type Pick } from './steps.js';
import type { World } from './world.js';

/**
 * Minutes. The server's clock runs on for up to a minute between two leaps, so a leap must never end in the minute in
 * which something is due. Each is a multiple of 7, and no wait, pause or overlap is.
 */
const LEAPS = [7, 7, 35, 126, 126, 1442, 4319];
const ROUNDS = 7;

const rounds = fc.array(fc.array(anyMove, { maxLength: 8, size: 'max' }), { minLength: ROUNDS, maxLength: ROUNDS });
const sequence = fc
  .tuple(opening, rounds, ending)
  .map(([first, [second = [], ...rest], last]) => [[...first, ...second], ...rest, last]);

export interface WaveResult {
  steps: number;
  posts: number;
  /** For each sequence in which the server left the model: how it differs, and the steps that led there. */
  differences: string[];
}

function picker(dice: readonly number[]): Pick {
  let thrown = 0;
  return (choices) => {
    if (choices.length === 0) throw new NothingToPick();
    return choices[(dice[thrown++ % dice.length] ?? 0) % choices.length]!;
  };
}

/** Runs many sequences side by side, an account each. They take a round of steps, and then time leaps for them all. */
export async function runWave(world: World, seed: number, size: number): Promise<WaveResult> {
  const result: WaveResult = { steps: 0, posts: 0, differences: [] };
  const leaps = fc.sample(fc.constantFrom(...LEAPS), { seed, numRuns: ROUNDS + 1, unbiased: true });

  async function check(account: Account, beganAt: number, withStats = false): Promise<void> {
    account.model.settle();
    account.isTouched = false;
    result.steps++;
    result.posts += account.model.posts.length;
    await compare(account, beganAt, { withStats });
  }

  async function take(account: Account, { step, dice }: Move): Promise<void> {
    const beganAt = Date.now();
    try {
      await step(account, picker(dice));
    } catch (error) {
      if (error instanceof NothingToPick) return;
      throw error;
    }
    // Before the first message there is nothing to list, and a step that left the server alone has changed nothing.
    if (account.isTouched && account.model.messages.length > 0) await check(account, beganAt);
  }

  async function playRound(
    account: Account,
    moves: Move[],
    leapt: { minutes: number; at: number },
    isLast: boolean,
  ): Promise<void> {
    const { model } = account;
    if (model.now < world.minute) {
      account.tell(`${leapt.minutes} minutes pass`);
      model.now = world.minute;
      await check(account, leapt.at);
    }
    for (const move of moves) await take(account, move);
    // No request lasts through a leap.
    if (model.deliveries.some(({ request }) => request) || isLast) {
      const beganAt = Date.now();
      account.tell('slow requests are answered');
      account.answerSlowRequests();
      await check(account, beganAt, isLast);
    }
  }

  let running: { account: Account; moves: Move[][]; index: number }[] | undefined;
  for (const [round, minutes] of leaps.entries()) {
    const leapt = { minutes, at: Date.now() };
    await world.pass(minutes);
    running ??= fc
      .sample(sequence, { seed, numRuns: size, unbiased: true })
      .map((moves, index) => ({ account: new Account(world), moves, index }));
    const outcomes = running.map((one) =>
      playRound(one.account, one.moves[round] ?? [], leapt, round === ROUNDS).then(
        () => [one],
        (error: Error) => {
          const story = one.account.story.map((line) => `    ${line}`).join('\n');
          result.differences.push(`Seed ${seed}, sequence ${one.index}: ${error.message}\n  after\n${story}`);
          one.account.answerSlowRequests();
          return [];
        },
      ),
    );
    running = (await Promise.all(outcomes)).flat();
    if (world.isOverdue) {
      result.differences.unshift(
        `Seed ${seed}: a round took over a minute of the server's time, so retries may have come early. Run fewer at once.`,
      );
      break;
    }
  }
  world.listeners.clear();
  return result;
}
