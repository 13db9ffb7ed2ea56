import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { Log } from './log.js';

async function messagesOf(level, write) {
  const stream = new PassThrough();
  const log = new Log(level, stream);
  write(log);
  log.flush();
  return [...(await text(stream.end())).matchAll(/"msg":"(\w+)"/g)].map(([, message]) => message);
}

test('an essential line comes at any level but silent', async () => {
  const write = (log) => [log.info({}, 'ordinary'), log.essential({}, 'essential')];
  expect(await messagesOf('fatal', write)).toEqual(['essential']);
  expect(await messagesOf('silent', write)).toEqual([]);
});

test('an essential line is kept while ordinary ones are dropped', async () => {
  const messages = await messagesOf('info', (log) => {
    log.info({ filler: 'x'.repeat(9 << 20) }, 'first');
    log.flush();
    log.error({}, 'dropped');
    log.essential({}, 'essential');
    expect(log.droppedLines).toBe(1);
  });
  expect(messages).toEqual(['first', 'essential']);
});
