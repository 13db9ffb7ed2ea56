import { describe, expect, it } from 'vitest';
import { lacks } from '../harness/needs.js';
import { runChaos } from './chaos.js';
import { report } from './report.js';

describe.skipIf(lacks('own-postgres', 'own-kafka'))('a short chaos run', () => {
  it('breaks no rule', { timeout: 600_000 }, async () => {
    const options = { seed: 1, minutes: 0, messages: 1000, faults: 10, rate: 100, servers: 2, rest: 0.2 };
    const result = await runChaos({ ...options, plan: 'short', log: () => undefined });

    expect([...result.broken.keys(), ...result.mishaps], report(result)).toEqual([]);
    expect(result.evidence.posts.length).toBeGreaterThan(options.messages);
    expect(result.evidence.archivedEvents).toBeGreaterThan(0);
  });
});
