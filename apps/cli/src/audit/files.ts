import { createReadStream } from 'node:fs';
import {
  asCheckpoint,
  type Checkpoint,
  checkpointOfNote,
  type ExportFile,
  parseJsonObject,
  readLines,
} from '#audit/pure';
import { Failure } from '../failure.js';

/** `-` is standard input. */
export function exportFile(path: string): ExportFile {
  return path === '-'
    ? { name: 'standard input', open: () => process.stdin }
    : { name: path, open: () => createReadStream(path, { highWaterMark: 256 * 1024 }) };
}

/** The last lines of a file of any size. `unterminated` says that the very last has no newline. */
export async function readTail(path: string, count: number): Promise<{ lines: string[]; unterminated: boolean }> {
  let tail = { lines: [] as string[], unterminated: false };
  for await (const { lines, unterminated } of readLines(exportFile(path).open())) {
    tail = { lines: [...tail.lines, ...lines.filter((line) => line !== '')].slice(-count), unterminated };
  }
  return tail;
}

/** Takes what an auditor is likely to have kept: the API's answer, an export, a line of the log, or the bare note. */
export async function readKeptCheckpoint(path: string): Promise<Checkpoint> {
  const { lines } = await readTail(path, 32);
  const json = parseJsonObject(lines.join('\n')) ?? parseJsonObject(lines.at(-1) ?? '');
  const checkpoint = json ? asCheckpoint(json.checkpoint ?? json) : checkpointOfNote(noteOf(lines));
  if (checkpoint) return checkpoint;
  throw new Failure(`${path} holds no checkpoint. Give the answer of GET /v1/audit/checkpoint, or a complete export.`);
}

/** Puts back the blank line before a note's signatures. */
function noteOf(lines: readonly string[]): string {
  return `${lines.join('\n').replace('\n— ', '\n\n— ')}\n`;
}
