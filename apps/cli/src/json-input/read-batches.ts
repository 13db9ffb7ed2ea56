import { createReadStream } from 'node:fs';
import { Failure, systemCause, UsageFailure } from '../failure.js';
import { JsonSplitter, type Entry } from './split-json.js';

const MAX_MESSAGES = 1000;

/**
 * The input's entries, in batches that fit a request. A batch is what has arrived, so a message from a slow pipe goes
 * out at once, and nothing more is read until it has been dealt with.
 */
export async function* readBatches(file: string | undefined): AsyncGenerator<Entry[]> {
  const splitter = new JsonSplitter();
  for await (const chunk of readChunks(file)) yield* inBatches(splitter.push(chunk));
  yield* inBatches(splitter.end());
}

async function* readChunks(file: string | undefined): AsyncGenerator<Buffer> {
  if (file === undefined && process.stdin.isTTY) throw new UsageFailure('Name a file, or pipe messages in.');
  const fromPipe = file === undefined || file === '-';
  const chunks: AsyncIterable<Buffer> = fromPipe
    ? process.stdin
    : createReadStream(file, { highWaterMark: 512 * 1024 });
  try {
    yield* chunks;
  } catch (error) {
    throw new Failure(`Cannot read ${fromPipe ? 'standard input' : file}: ${systemCause(error)}.`);
  }
}

function* inBatches(entries: Entry[]): Generator<Entry[]> {
  for (let start = 0; start < entries.length; start += MAX_MESSAGES) yield entries.slice(start, start + MAX_MESSAGES);
}
