import { expect, it } from 'vitest';
import { networkFailure } from './failure.js';

const failed = (code: string, address = '127.0.0.1') => Object.assign(new Error(code), { code, address });

it.each(['EMFILE', 'ENFILE', 'ENOMEM', 'ENOBUFS', 'EADDRNOTAVAIL'])('takes %s for our fault, at any stage', (code) => {
  const tries = new AggregateError([failed('ECONNREFUSED', '::1'), failed(code)]);
  expect(networkFailure(tries, 'connecting', false).ownFault).toEqual({ part: 'resources', interrupted: false });
  expect(networkFailure(failed(code), 'resolving', false).ownFault).toEqual({ part: 'resources', interrupted: false });
  expect(networkFailure(failed(code), 'connected', false).ownFault).toEqual({ part: 'resources', interrupted: true });
});

it('does not take a host without IPv6 for one without free ports', () => {
  const tries = new AggregateError([failed('ECONNREFUSED'), failed('EADDRNOTAVAIL', '::1')]);
  expect(networkFailure(tries, 'connecting', false)).toMatchObject({ error: 'connection_refused' });
});
