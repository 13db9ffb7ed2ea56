import { expect, it } from 'vitest';
import { DEADLINE_DECLARATION, DEADLINES, REPOSITORY, run } from '../harness/index.js';

it('each deadline that tests shorten is declared once in the product', async () => {
  const found = await run('grep', ['-rh', '--include=*.ts', 'const [A-Z_]* = ', 'apps', 'libs'], { cwd: REPOSITORY });
  const names = [...found.matchAll(DEADLINE_DECLARATION)].map(([, name]) => name);
  expect(names.sort()).toEqual(DEADLINES.toSorted());
});
