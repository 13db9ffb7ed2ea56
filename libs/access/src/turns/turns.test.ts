import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Turns, type Turn } from './turns.js';

function scene() {
  const turns = new Turns();
  const started: Turn[] = [];
  const callOf = (party: string, route: string): Turn => {
    const call: Turn = {
      party,
      route,
      kind: route.startsWith('GET') ? 'read' : 'write',
      start: () => started.push(call),
    };
    return call;
  };
  const join = (party: string, route: string): Turn => {
    const call = callOf(party, route);
    turns.join(call);
    return call;
  };
  return { turns, started, callOf, join };
}

test("writes that take long hold up neither the party's reads nor another party", () => {
  const { started, join } = scene();
  for (let n = 0; n < 50; n++) join('a', `POST /${n % 5}`);
  expect(started).toHaveLength(3);
  const others = [join('a', 'GET /0'), join('b', 'POST /0')];
  expect(started.slice(3)).toEqual(others);
});

test('only a call that would have to wait is refused for a full queue', () => {
  const { turns, callOf } = scene();
  const joined = ['GET /x', 'GET /x', 'GET /x', 'GET /x', 'GET /y'].map((route) => turns.join(callOf('a', route), 2));
  expect(joined).toEqual([true, true, true, false, true]);
});

test('a call that is withdrawn never starts, but a running one keeps its place', () => {
  const { turns, started, join } = scene();
  const [first, second, third] = [join('a', 'GET /x'), join('a', 'GET /x'), join('a', 'GET /x')];
  expect([turns.withdraw(first), turns.withdraw(second)]).toEqual([false, true]);
  expect(started).toEqual([first]);
  turns.finish(first);
  expect(started).toEqual([first, third]);
});

test('in whatever order calls end, each starts once, alone on its route and in order of arrival', () => {
  const routes = ['GET /1', 'GET /2', 'GET /3', 'GET /4', 'PUT /1'];
  const step = fc.oneof(fc.tuple(fc.constantFrom('a', 'b'), fc.constantFrom(...routes)), fc.nat());
  fc.assert(
    fc.property(fc.array(step, { size: 'medium' }), (steps) => {
      const { turns, started, join } = scene();
      const [joined, ended] = [[] as Turn[], new Set<Turn>()];
      const running = () => started.filter((call) => !ended.has(call));
      const end = (call?: Turn) => call && ended.add(call) && turns.finish(call);
      for (const each of steps) {
        if (Array.isArray(each)) joined.push(join(...each));
        else end(running()[each % running().length]);
        expect(new Set(running().map(({ party, route }) => party + route)).size).toBe(running().length);
        expect(running().filter(({ party, kind }) => party === 'a' && kind === 'read').length).toBeLessThan(4);
      }
      while (running().length > 0) end(running()[0]);
      const byRoute = (calls: Turn[]) => calls.toSorted((x, y) => (x.party + x.route).localeCompare(y.party + y.route));
      expect(byRoute(started)).toEqual(byRoute(joined));
    }),
    { seed: 12, numRuns: 100 },
  );
});
