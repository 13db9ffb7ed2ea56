import { expect, it } from 'vitest';
import { TlsSessions } from './tls-sessions.js';

it('holds no more memory for a session than its bytes', () => {
  const sessions = new TlsSessions(undefined);

  sessions.keep('peer', { data: Buffer.from('session'), trustedUntil: Infinity, choseClassical: false });

  expect(Buffer.from(sessions.find('peer')!.data.buffer).toString()).toBe('session');
});
