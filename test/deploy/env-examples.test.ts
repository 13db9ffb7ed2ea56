import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parseEnvFile } from '../../libs/platform/src/settings/env-file.js';

const manual = readFileSync('docs/deploying.md', 'utf8');
const blocks = [...manual.matchAll(/```\w*\n(.*?)```/gs)].map(([, block = '']) => block);
const examples = [
  ...blocks.filter((block) => /^(#.*\n)*[A-Z_]+=/.test(block) && !block.includes('pdfrelay-webhooks')),
  readFileSync('.env.example', 'utf8').replaceAll(/^# (?=[A-Z_]+=)/gm, ''),
];

/** `docker run --env-file` takes all that follows the first = as the value, quotes and comments included. */
function asDockerReads(text: string): Record<string, string> {
  return Object.fromEntries([...text.matchAll(/^([^#\n=]+)=(.*)$/gm)].map(([, name, value]) => [name, value]));
}

it('each example of a .env file means the same to the service and to docker run --env-file', () => {
  expect(examples.length).toBeGreaterThan(4);
  for (const example of examples) expect(asDockerReads(example)).toEqual(parseEnvFile(example, 'the example'));
});
