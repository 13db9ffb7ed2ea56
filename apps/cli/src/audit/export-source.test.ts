import { describe, expect, it } from 'vitest';
import { Client } from '#client/rest';
import { exportPages } from './export-source.js';

/** Reads an export from a server that gives these answers in turn; a null is no answer at all. */
async function exportWith(answers: (Response | null)[]): Promise<{ lines: string[]; cursors: (string | null)[] }> {
  const [lines, cursors]: [string[], (string | null)[]] = [[], []];
  const fetch = async (url: unknown) => {
    cursors.push(new URL(String(url)).searchParams.get('cursor'));
    return answers.shift() ?? Promise.reject(new Error('connection refused'));
  };
  const client = new Client({ url: 'http://127.0.0.1:1', key: 'key', fetch });
  for await (const page of exportPages(client, { format: 'jsonl', after: 0, size: 2, account_id: undefined })) {
    lines.push(...page.lines);
  }
  return { lines, cursors };
}

describe('reading the pages of an export', () => {
  it('asks again for the same page while the server is away', async () => {
    const answers = [
      Response.json({ lines: ['one'], next_cursor: '1' }),
      null,
      new Response('', { status: 503 }),
      Response.json({ lines: ['two'], next_cursor: null }),
    ];
    expect(await exportWith(answers)).toEqual({ lines: ['one', 'two'], cursors: [null, '1', '1', '1'] });
  });

  it('gives up at once on a refusal', async () => {
    await expect(exportWith([new Response('', { status: 401 })])).rejects.toMatchObject({ status: 401 });
  });
});
