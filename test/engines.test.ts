import { readFileSync } from 'node:fs';
import semver from 'semver';
import { expect, it } from 'vitest';

type Locked = { dev?: boolean; engines?: { node?: string } };
const packages: Record<string, Locked> = JSON.parse(readFileSync('package-lock.json', 'utf8')).packages;
const oldest = String(semver.minVersion(packages['']?.engines?.node));

it.each([oldest, '26.15.0'])('locks no production dependency that warns on Node %s', (node) => {
  const warning = Object.entries(packages).filter(
    ([, { dev, engines }]) => !dev && !semver.satisfies(node, engines?.node ?? '*'),
  );
  expect(warning.map(([path]) => path)).toEqual([]);
});
