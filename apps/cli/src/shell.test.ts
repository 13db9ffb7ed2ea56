import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { shellLine } from './shell.js';

it('writes a line that a shell splits into the same words', () => {
  const words = fc.sample(fc.string({ unit: fc.constantFrom(...' \'"\\$`*?[]{}~#;&|=!aé-/') }), {
    seed: 1,
    numRuns: 500,
  });
  const output = execFileSync('sh', ['-c', shellLine('printf', '%s\\n', ...words)], { encoding: 'utf8' });
  expect(output.split('\n').slice(0, -1)).toEqual(words);
});
