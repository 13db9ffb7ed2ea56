import { describe, expect, it } from 'vitest';
import { lacks } from '../harness/needs.js';
import { runWave } from './wave.js';
import { World } from './world.js';

describe.skipIf(lacks('postgres'))('a real server, taking random steps for days on the default schedule', () => {
  it('sends and counts what the model does', { timeout: 600_000 }, async () => {
    const world = await World.start();
    const { posts, differences } = await runWave(world, 1, 100);

    expect(differences.join('\n\n')).toBe('');
    expect(world.errors).toEqual([]);
    expect(posts).toBeGreaterThan(1000);
  });
});
