import { Socket } from 'node:net';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { AddressRace } from './address-race.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** The sockets connect to nothing: the test says how each try ends. */
function race(...addresses: string[]) {
  const sockets = new Map<string, Socket>();
  const connect = (address: string) => sockets.set(address, new Socket()).get(address)!;
  const callbacks = { onConnect: vi.fn(), onFailure: vi.fn() };
  const open = () => [...sockets].filter(([, socket]) => !socket.destroyed).map(([address]) => address);
  return { sockets, open, ...callbacks, running: new AddressRace(addresses, { connect, ...callbacks }) };
}

it.each(['127.0.0.1', '::1'])('keeps a slow first address while it tries the second, and lets %s win', (winner) => {
  const { sockets, open, onConnect } = race('127.0.0.1', '::1');
  expect(open()).toEqual(['127.0.0.1']);
  vi.advanceTimersByTime(20_000);
  expect(open()).toEqual(['127.0.0.1', '::1']);
  sockets.get(winner)!.emit('connect');
  expect(onConnect.mock.calls[0][0]).toBe(sockets.get(winner));
  expect(open()).toEqual([winner]);
});

it('fails only when the slow address has failed too', () => {
  const { sockets, onFailure } = race('127.0.0.1', '::1');
  vi.advanceTimersByTime(1000);
  sockets.get('::1')!.emit('error', new Error('no route'));
  expect(onFailure).not.toHaveBeenCalled();
  sockets.get('127.0.0.1')!.emit('error', new Error('timed out'));
  expect(onFailure.mock.calls[0][0].errors).toHaveLength(2);
});

it('tries the other family second, and holds four sockets at most, the first among them', () => {
  const { sockets, open } = race(...[1, 2, 3, 4, 5, 6].map((last) => `127.0.0.${last}`), '::1');
  vi.advanceTimersByTime(20_000);
  expect([...sockets.keys()][1]).toBe('::1');
  expect(open()).toEqual(['127.0.0.1', '127.0.0.4', '127.0.0.5', '127.0.0.6']);
});

it('leaves nothing open, and tries no more, once it is cancelled', () => {
  const { open, running } = race('127.0.0.1', '::1');
  running.cancel();
  vi.advanceTimersByTime(20_000);
  expect(open()).toEqual([]);
});
