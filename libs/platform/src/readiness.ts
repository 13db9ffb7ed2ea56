import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { errorMessage } from './errors.js';

/** A probe must learn which part hangs before its own time runs out. */
const CHECK_DEADLINE_MS = 3000;

/** Gives null when the part works, or else what is wrong with it. */
export type ReadinessCheck = () => string | null | Promise<string | null>;

/** The parts that this process needs for its roles; each registers itself. */
@Injectable()
export class Readiness {
  private readonly checks = new Map<string, { check: ReadinessCheck; essential: boolean }>();

  /** While a part that is not `essential` is down, that is reported, but the process stays ready for traffic. */
  register(part: string, check: ReadinessCheck, { essential = true }: { essential?: boolean } = {}): void {
    this.checks.set(part, { check, essential });
  }

  async problems(): Promise<{ part: string; essential: boolean; problem: string | null }[]> {
    return Promise.all(
      [...this.checks].map(async ([part, { check, essential }]) => ({
        part,
        essential,
        problem: await Promise.race([
          Promise.resolve().then(check).catch(errorMessage),
          sleep(CHECK_DEADLINE_MS, 'does not answer', { ref: false }),
        ]),
      })),
    );
  }
}
