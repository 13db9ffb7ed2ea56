import { createHash } from 'node:crypto';

/** Chance that depends only on the seed and the question, never on the order in which tasks happen to ask. */
export class Dice {
  constructor(private readonly seed: number) {}

  /** At least 0, and less than 1. */
  roll(question: string): number {
    return createHash('sha256').update(`${this.seed} ${question}`).digest().readUInt32BE() / 2 ** 32;
  }

  between(question: string, least: number, most: number): number {
    return least + Math.floor(this.roll(question) * (most - least + 1));
  }

  shuffle<T>(question: string, items: readonly T[]): T[] {
    return items
      .map((item, i) => ({ item, rank: this.roll(`${question} ${i}`) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ item }) => item);
  }
}
