import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { REPOSITORY } from '../harness/index.js';

function namesIn(path: string, pattern: RegExp): string[] {
  return [...readFileSync(join(REPOSITORY, path), 'utf8').matchAll(pattern)].map(([, name = '']) => name).sort();
}

it("the Event log's list of types has every type of event", () => {
  const offered = namesIn('apps/dashboard/src/audit/event-look.ts', /^ {2}([A-Z]\w+): \{/gm);
  expect(offered).toEqual(namesIn('docs/events.md', /^### (\w+)$/gm));
});
