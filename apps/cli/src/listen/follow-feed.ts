import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError, ConnectionError, type Client, type FeedMessage } from '#client/rest';
import { connect, type ConnectionOptions } from '../connection.js';
import { describeFailure } from '../failure.js';
import { note } from '../terminal.js';

const WAIT_SECONDS = 25;
/** A connection that dies without a word would otherwise be waited on for minutes. */
const GIVE_UP_MS = 60_000;
const PAUSE_MS = 1000;

/** A client for `throughOutages`, which does the waiting after a 429 itself. */
export function connectToFollow(options: ConnectionOptions): Client {
  return connect(options, 0, GIVE_UP_MS);
}

function isOutage(error: unknown): boolean {
  if (error instanceof ApiError) return [429, 502, 503, 504].includes(error.status);
  return error instanceof ConnectionError;
}

/** Calls again until there is an answer that is no outage. It rejects when `stop` is aborted. */
export async function throughOutages<T>(
  client: Client,
  stop: AbortSignal,
  call: (client: Client) => Promise<T>,
): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      const result = await call(client.withSignal(stop));
      if (failures > 0) note('The server answers again.');
      return result;
    } catch (error) {
      if (stop.aborted || !isOutage(error)) throw error;
      if (failures === 0) note(`${describeFailure(error)} Trying again until it answers.`);
      await sleep(PAUSE_MS, undefined, { signal: stop });
    }
  }
}

export interface FeedStart {
  after: string | undefined;
  accountExists: boolean;
}

/** Each page of messages after the cursor, as it comes. It ends by rejecting when `stop` is aborted. */
export async function* followFeed(
  client: Client,
  account: string,
  start: FeedStart,
  stop: AbortSignal,
): AsyncGenerator<FeedMessage[]> {
  let { after, accountExists } = start;
  for (;;) {
    try {
      const page = await throughOutages(client, stop, (it) => it.readFeed(account, { after, wait: WAIT_SECONDS }));
      accountExists = true;
      after = page.next_cursor;
      if (page.data.length > 0) yield page.data;
    } catch (error) {
      if (accountExists || !(error instanceof ApiError && error.status === 404)) throw error;
      await sleep(PAUSE_MS, undefined, { signal: stop });
    }
  }
}
