import { expect, test } from 'vitest';
import { filterProblem } from './check-filter.js';
import { compileFilter } from './compile-filter.js';

const data = { pages: 120, livemode: false, note: null, tags: ['a', 'b'], metadata: { team: 'tax' } };
const body = { event: 'job.completed', timestamp: '2026-03-02T10:00:00Z', data };

test.each([
  [{ 'data.pages': { $gt: 100 }, 'data.livemode': false }, true],
  [{ 'data.pages': { $gt: 100 }, 'data.livemode': true }, false],
  [{ 'data.pages': { $gt: '0100' } }, false],
  [{ 'data.pages': { $gte: 120, $lte: 120 } }, true],
  [{ 'data.absent': { $lt: 1 } }, false],
  [{ 'data.absent': { $ne: true } }, true],
  [{ 'data.absent': { $not: { $gt: 1 } } }, true],
  [{ 'data.absent': null }, true],
  [{ 'data.note': { $exists: true } }, true],
  [{ 'data.note.deeper': { $exists: false } }, true],
  [{ 'data.tags': 'b' }, true],
  [{ 'data.tags': { $nin: ['b'] } }, false],
  [{ 'data.metadata.team': { $in: ['tax', 'legal'] } }, true],
  [{ timestamp: { $gte: '2026-03-02' } }, true],
  [{ $or: [{ event: 'job.failed' }, { 'data.pages': { $lt: 5 } }] }, false],
  [{ $not: { event: 'job.failed' } }, true],
])('%j gives %s', async (filter, expected) => {
  expect(filterProblem(filter)).toBeUndefined();
  expect((await compileFilter(filter))(body)).toBe(expected);
});

test.each([
  [{ $where: 'true' }, '"$where", which is not one of'],
  [{ $or: [{ event: { $not: { $regex: 'job' } } }] }, '"$regex", which is not one of'],
  [{ pages: 1 }, 'such as data.pages'],
  [{ data: { pages: { $gt: 100 } } }, 'such as data.pages'],
  [{ 'data.metadata': { team: 'tax' } }, 'name a nested field with dots'],
  [{ 'data.constructor': 1 }, 'cannot be tested'],
  [{ $gt: 1 }, 'with no field'],
  [{ event: { $or: [] } }, 'around whole conditions'],
  [{ $and: [] }, 'a list of conditions'],
  [{ event: {} }, 'no condition'],
  [{ 'data.pages': { $gt: null } }, 'a number or a string'],
  [{ 'data.pages': { $gt: '100' } }, 'without quotes'],
  [{ 'data.pages': { $in: 1 } }, 'a list of'],
  [{ 'data.pages': { $exists: 'false' } }, 'true or false'],
  [{ 'data.pages': { $eq: { $where: '1' } } }, 'must give $eq'],
  [{ event: 'é'.repeat(2048) }, 'at most 4 KiB'],
  [JSON.parse(`${'{"$not":'.repeat(20)}{"event":1}${'}'.repeat(20)}`), 'nested more than 16'],
])('a filter is refused with its cause (%#)', (filter, cause) => {
  expect(filterProblem(filter)).toContain(cause);
});

test('an operator that is not allowed does not run, even unchecked', async () => {
  await expect(compileFilter({ $where: 'true' })).rejects.toThrow('Unsupported operation');
});

test('any filter agrees with a plain reading of it, on one message after another', async () => {
  let seed = 29;
  const below = (n: number) => (seed = (seed * 48_271) % 2_147_483_647) % n;
  const pick = <T>(items: T[]) => items[below(items.length)]!;
  const scalar = () => pick<any>([0, 1, 2, 'a', 'b', true, false, null]);
  const same = (a: any, b: any) => (a ?? null) === b;
  type Made = [query: any, holds: (value: any) => boolean];

  function tests(depth: number): Made {
    const [value, list, bound, exists] = [scalar(), [scalar(), scalar()], pick<any>([1, 'a']), below(2) === 0];
    const ordered = (holds: (v: any) => boolean) => (v: any) => typeof v === typeof bound && holds(v);
    if (depth > 0 && below(3) === 0) {
      const [inner, holds] = tests(depth - 1);
      return [{ $not: inner }, (v) => !holds(v)];
    }
    const one = (): Made =>
      pick<Made>([
        [{ $eq: value }, (v) => same(v, value)],
        [{ $ne: value }, (v) => !same(v, value)],
        [{ $in: list }, (v) => list.some((item) => same(v, item))],
        [{ $nin: list }, (v) => !list.some((item) => same(v, item))],
        [{ $gt: bound }, ordered((v) => v > bound)],
        [{ $gte: bound }, ordered((v) => v >= bound)],
        [{ $lt: bound }, ordered((v) => v < bound)],
        [{ $lte: bound }, ordered((v) => v <= bound)],
        [{ $exists: exists }, (v) => (v !== undefined) === exists],
      ]);
    const [a, b] = [one(), one()];
    return below(2) === 0 ? a : [{ ...a[0], ...b[0] }, (v) => a[1](v) && b[1](v)];
  }
  function query(depth: number): Made {
    if (depth === 0 || below(4) === 0) {
      const [name, [given, holds]] = [pick(['x', 'y']), tests(2)];
      return [{ [`data.${name}`]: given }, (fields) => holds(fields[name])];
    }
    const [a, b] = [query(depth - 1), query(depth - 1)];
    const both = (fields: any) => a[1](fields) && b[1](fields);
    const collide = Object.keys(a[0]).some((key) => key in b[0]);
    return pick<Made>([
      [{ $and: [a[0], b[0]] }, both],
      collide ? a : [{ ...a[0], ...b[0] }, both],
      [{ $or: [a[0], b[0]] }, (fields) => a[1](fields) || b[1](fields)],
      [{ $not: a[0] }, (fields) => !a[1](fields)],
    ]);
  }

  for (let round = 0; round < 1500; round++) {
    const [filter, holds] = query(3);
    expect(filterProblem(filter)).toBeUndefined();
    const passes = await compileFilter(filter);
    for (let n = 0; n < 8; n++) {
      const fields = Object.fromEntries(['x', 'y'].filter(() => below(4) > 0).map((name) => [name, scalar()]));
      if (passes({ data: fields }) !== holds(fields)) expect.fail(JSON.stringify({ filter, fields }));
    }
  }
});
