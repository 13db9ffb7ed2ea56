import { DamagedSegmentError, leafOf, parse32Bytes, readLine, storedRoot, toBase64, type Findings } from '#audit';
import { mayLeave, readEvents, type EventFilter, type Segment } from '#event-store';
import type { Database } from '#platform';
import { eventLines, parseEvents } from '../segments/segment-text.js';
import { verifySegment } from '../segments/verify-segment.js';
import { describeSegment, type SegmentStore } from '../store/segment-store.js';

const EVENTS_A_PAGE = 1000;

/** The signing key may have changed any number of times since. It is the tree that vouches for an old segment here. */
function ownKey(text: Buffer): Buffer[] {
  const closing = readLine(text.subarray(text.lastIndexOf('\n', -2) + 1, -1).toString());
  const key = closing?.kind === 'checkpoint' && parse32Bytes(closing.checkpoint.public_key ?? '');
  return key ? [key] : [];
}

async function checkEventsStillHere(
  database: Database,
  segment: Segment,
  text: Buffer,
  findings: Findings,
): Promise<void> {
  const archived = new Map((await parseEvents(eventLines(text))).map((event) => [event.position, event]));
  for (let after: number | undefined = segment.first - 1; after !== undefined;) {
    const page: EventFilter = { after, before: segment.last + 1, limit: EVENTS_A_PAGE };
    const events = await database.read((session) => readEvents(session, page));
    for (const event of events) {
      const copy = archived.get(event.position);
      if (!copy || leafOf(copy) !== leafOf(event)) findings.add(`Event ${event.position} was changed or replaced.`);
      archived.delete(event.position);
    }
    after = events[EVENTS_A_PAGE - 1]?.position;
  }
  for (const { position, stream } of archived.values()) {
    if (!mayLeave(stream)) findings.add(`Event ${position} is missing from the database, where ${stream} must stay.`);
  }
}

export async function checkSegment(
  database: Database,
  store: SegmentStore,
  segment: Segment,
  findings: Findings,
): Promise<void> {
  let bytes: Buffer;
  try {
    bytes = await store.fetch(segment);
  } catch (error) {
    if (error instanceof DamagedSegmentError) return findings.add(error.message);
    throw error;
  }
  const verdict = await verifySegment(bytes, segment.first, ownKey);
  if (!verdict.sound) return findings.add(`${describeSegment(segment)} was altered: ${verdict.findings[0]}`);
  const [{ size, root }, ours] = [verdict.checkpoint, await storedRoot(database, segment.last)];
  if (size === segment.last && ours && toBase64(ours) === root)
    return checkEventsStillHere(database, segment, verdict.text, findings);
  findings.add(`${describeSegment(segment)} holds another history than the signed tree.`);
}
