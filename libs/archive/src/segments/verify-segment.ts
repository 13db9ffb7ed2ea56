import { verifyExport, type Checkpoint } from '#audit';
import { errorMessage } from '#platform';
import { segmentName } from '../store/segment-store.js';
import { inPieces, unzip } from './segment-text.js';

export type SegmentVerdict =
  { sound: true; text: Buffer; checkpoint: Checkpoint } | { sound: false; findings: string[] };

/**
 * Checks a segment as an auditor would: its events run from `first` without a gap, and give the root of a closing
 * checkpoint that one of these keys signed. Whether that root is our tree's is for the caller to check.
 */
export async function verifySegment(
  bytes: Buffer,
  first: number,
  publicKeys: (text: Buffer) => readonly Buffer[],
): Promise<SegmentVerdict> {
  const name = segmentName(first);
  let text: Buffer;
  try {
    text = await unzip(bytes);
  } catch (error) {
    return { sound: false, findings: [`${name} cannot be unzipped: ${errorMessage(error)}.`] };
  }
  const report = await verifyExport([{ name, open: () => inPieces(text) }], {
    publicKeys: publicKeys(text),
    kept: null,
  });
  const { findings, checkpoint, firstPosition, gapless, events } = report;
  if (findings.count > 0 || !checkpoint) return { sound: false, findings: findings.listed };
  // Readers find an event by counting lines, so no blank line or further checkpoint may stand between them.
  let lines = 0;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) lines += 1;
  const isWhole = firstPosition === first && gapless && lines === events + 1;
  return isWhole
    ? { sound: true, text, checkpoint }
    : { sound: false, findings: [`${name} is not the run of events from ${first} on.`] };
}
