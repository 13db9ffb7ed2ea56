import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const manual = readdirSync('docs')
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

const prose = (page) => readFileSync(page, 'utf8').replaceAll(/```.*?```/gs, '');

const linksIn = (page) =>
  [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    page,
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));

const anchorsIn = (page) =>
  [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every link in the manual leads to a file, and to a heading that it has', () => {
  const broken = ['README.md', ...manual]
    .flatMap(linksIn)
    .filter(({ file, anchor }) => !existsSync(file) || (anchor && !anchorsIn(file).includes(anchor)));
  expect(broken).toEqual([]);
});

test('the README leads to every page of the manual', () => {
  expect(linksIn('README.md').map(({ file }) => file)).toEqual(expect.arrayContaining(manual));
});
