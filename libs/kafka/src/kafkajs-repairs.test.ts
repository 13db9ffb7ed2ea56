import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';

// What each repair achieves is tested against real brokers, in test/intake and test/faults.
it("kafkajs's source is the one that kafkajs-repairs.ts was written for: check each repair before changing this", () => {
  const source = join(dirname(createRequire(import.meta.url).resolve('kafkajs')), 'src');
  const files = readdirSync(source, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.js'));
  const text = files.sort().map((name) => readFileSync(join(source, name), 'utf8'));

  expect(hash('sha256', text.join(''))).toBe('2fce396bfcf5e79ae24602c84942def24699336ada231f4987e6c5fed58957d6');
});

it('no other file reaches into that source', () => {
  const here = new URL('.', import.meta.url);
  const files = readdirSync(here, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /(?<!\.test)\.ts$/.test(name),
  );

  const reaching = files.filter((name) => readFileSync(new URL(name, here), 'utf8').includes('kafkajs/src'));

  expect(reaching).toEqual(['kafkajs-repairs.ts']);
});
