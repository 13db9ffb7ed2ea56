import { createReadStream } from 'node:fs';
import {
  asCheckpoint,
  type Checkpoint,
  checkpointOfNote,
  type ExportFile,
  parseJsonObject,
  readLine,
  readLines,
  type Statement,
  statementOf,
} from '#audit/pure';
import { MAX_RECEIPT_BYTES } from '#client/rest';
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

/** The closing checkpoints of an export, or the checkpoint of a receipt. */
async function checkpointsIn(path: string): Promise<Checkpoint[]> {
  const checkpoints: Checkpoint[] = [];
  let receipt = '';
  for await (const { lines } of readLines(exportFile(path).open())) {
    for (const text of lines) {
      const line = readLine(text);
      if (line?.kind === 'checkpoint') checkpoints.push(line.checkpoint);
      else if (!line && receipt.length < MAX_RECEIPT_BYTES) receipt += text;
    }
  }
  return [...checkpoints, asCheckpoint(parseJsonObject(receipt)?.checkpoint) ?? []].flat();
}

/** The statements of an account's export or a receipt, which one of these keys must have signed. */
export async function readStatements(path: string, publicKeys: readonly Buffer[]): Promise<Statement[]> {
  const statements = (await checkpointsIn(path)).flatMap((checkpoint) => {
    const statement = statementOf(checkpoint, publicKeys);
    if (statement === 'invalid')
      throw new Failure(`A statement in ${path} was changed, or is not signed by a trusted key.`);
    return statement ?? [];
  });
  if (statements.length === 0) throw new Failure(`${path} holds no statement. Give an account's export, or a receipt.`);
  return statements;
}

/** Puts back the blank line before a note's signatures. */
function noteOf(lines: readonly string[]): string {
  return `${lines.join('\n').replace('\n— ', '\n\n— ')}\n`;
}
