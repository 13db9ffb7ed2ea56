import { setTimeout as sleep } from 'node:timers/promises';
import type { Checkpoint } from '#audit/pure';
import { ApiError, type Client, ConnectionError, type StatementQuery } from '#client/rest';
import type { Progress } from '../progress.js';
import { counted } from '../terminal.js';

const STALLED_AFTER_MS = 10_000;
const RETRY_PAUSES_MS = [250, 1000, 2000, 4000, 8000];

interface ExportPage {
  lines: string[];
  next_cursor: string | null;
}

/** A checkpoint that covers every event recorded before this call, unless the server has stopped making them. */
export async function currentCheckpoint(client: Client, progress: Progress, witnessed?: true): Promise<Checkpoint> {
  const wanted = (await client.listEvents({ order: 'desc', limit: 1 })).data[0]?.position ?? 0;
  let [size, grewAt] = [-1, 0];
  for (;;) {
    const checkpoint = await client.request<Checkpoint>('GET', '/v1/audit/checkpoint', { query: { witnessed } });
    if (checkpoint.size >= wanted) return checkpoint;
    if (checkpoint.size > size) [size, grewAt] = [checkpoint.size, performance.now()];
    const uncovered = counted(wanted - checkpoint.size, 'newer event');
    if (performance.now() - grewAt > STALLED_AFTER_MS) {
      const stalled = witnessed ? 'getting no cosignatures' : 'making no checkpoints';
      progress.note(`warning: The server is ${stalled}, so this export lacks ${uncovered}. Its log says why.`);
      return checkpoint;
    }
    progress.update(`Waiting for a checkpoint that covers ${uncovered}`);
    await sleep(100);
  }
}

/** The lines of an export, page by page. The server works on the next page while the caller writes this one. */
export async function* exportPages(
  client: Client,
  query: { format: string; after: number; size: number; account_id: string | undefined },
): AsyncGenerator<{ lines: string[]; reached: number }> {
  const ask = (cursor?: string): Promise<ExportPage> => {
    const page = patiently(() =>
      client.request<ExportPage>('GET', '/v1/audit/export', { query: { ...query, cursor } }),
    );
    // It may fail before anyone awaits it.
    page.catch(() => undefined);
    return page;
  };
  for (let coming: Promise<ExportPage> | null = ask(); coming;) {
    const { lines, next_cursor }: ExportPage = await coming;
    coming = next_cursor === null ? null : ask(next_cursor);
    yield { lines, reached: Number(next_cursor ?? query.size) };
  }
}

/** The line for the checkpoint's note that says how many events the account has. */
export async function accountStatement(client: Client, query: StatementQuery): Promise<string> {
  for (let cursor: string | undefined; ;) {
    const asked: StatementQuery = { ...query, cursor };
    const { line, next_cursor } = await patiently(() => client.getStatement(asked));
    if (line !== null) return line;
    cursor = next_cursor ?? undefined;
  }
}

/** A long export outlives a restart of the server. */
async function patiently<T>(call: () => Promise<T>): Promise<T> {
  for (const pause of RETRY_PAUSES_MS) {
    try {
      return await call();
    } catch (error) {
      const mayPass = error instanceof ConnectionError || (error instanceof ApiError && error.status > 501);
      if (!mayPass) throw error;
      await sleep(pause);
    }
  }
  return call();
}
