import { execFileSync } from 'node:child_process';
import { BIN } from '../../test/harness/index.js';
import { FORMAT_2, releasedCommand } from '../../test/harness/released.js';
import { progress } from './report.js';
import type { Program } from './service.js';
import { median } from './workload.js';

export interface Sides<T> {
  now: T;
  released: T;
}

export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);

/** This process's Node, and `BENCH_OTHER_NODE` if that is set. */
export function nodes(): { path: string; name: string }[] {
  return [process.execPath, process.env.BENCH_OTHER_NODE ?? []].flat().map((path) => ({
    path,
    name: `Node ${parseInt(execFileSync(path, ['-p', 'process.versions.node'], { encoding: 'utf8' }))}`,
  }));
}

export async function programs(node: string = process.execPath): Promise<Sides<Program>> {
  return { now: { node, command: BIN }, released: { node, command: await releasedCommand(FORMAT_2) } };
}

/** Runs a measure on the last release and on this checkout, in turn. */
export async function sideBySide<T>(measure: (program: Program) => Promise<T>, node?: string): Promise<Sides<T[]>> {
  const { now, released } = await programs(node);
  const results: Sides<T[]> = { now: [], released: [] };
  for (let round = 1; round <= ROUNDS; round++) {
    progress(`round ${round}: ${FORMAT_2}`);
    results.released.push(await measure(released));
    progress(`round ${round}: this checkout`);
    results.now.push(await measure(now));
  }
  return results;
}

export function compared<T>(sides: Sides<T[]>, figure: (round: T) => number, show: (value: number) => string): string {
  const [now, released] = [sides.now.map(figure), median(sides.released.map(figure))];
  const rounds = now.length > 1 ? ` (${now.map(show).join('; ')})` : '';
  return `${show(median(now))}${rounds}, ${(median(now) / released).toFixed(2)} × the ${show(released)} of ${FORMAT_2}`;
}
