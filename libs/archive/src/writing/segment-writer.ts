import { buffer } from 'node:stream/consumers';
import { createGzip } from 'node:zlib';
import { Injectable } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import {
  deleteLeafTiles,
  ExportEvents,
  GetCheckpoint,
  History,
  Notary,
  signedRoot,
  writeClosingLine,
  type Checkpoint,
} from '#audit';
import { beginDeletion, recordSegment, type Segment } from '#event-store';
import { Database, sha256Hex, TimeShare } from '#platform';
import { indexOf, saveIndex } from '../segments/segment-index.js';
import { eventLines, parseEvents } from '../segments/segment-text.js';
import { verifySegment } from '../segments/verify-segment.js';
import { segmentName, SegmentStore } from '../store/segment-store.js';

/** Reading one event back means fetching and unzipping its whole segment. */
export const EVENTS_A_SEGMENT = 16_384;
const CHARACTERS_A_SEGMENT = 16 * 1024 * 1024;

interface Verified {
  bytes: Buffer;
  text: Buffer;
  last: number;
}

/** Adds segments to the archive. Stopped at any point, it has recorded a segment whole or not at all. */
@Injectable()
export class SegmentWriter {
  constructor(
    private readonly database: Database,
    private readonly queries: QueryBus,
    private readonly history: History,
    private readonly notary: Notary,
    private readonly store: SegmentStore,
  ) {}

  /** Writes and records the segment that follows `previous`, with events up to a position. */
  async writeAfter(previous: Segment | null, upTo: number, share: TimeShare): Promise<Segment> {
    const first = (previous?.last ?? 0) + 1;
    // One that is there already comes from a run that ended before it could record it, or from another history.
    let stored = await this.store.find(first, share.stop);
    let made: Verified | undefined;
    if (!stored) {
      const bytes = await this.make(first, Math.min(upTo, first + EVENTS_A_SEGMENT - 1), share);
      // Before it is stored too, because a bad one could never be replaced.
      made = await share.spend(() =>
        this.verify(bytes, first, 'would not verify, so it was not stored. Run "pdfrelay-webhooks audit verify"'),
      );
      await this.store.add(first, bytes, share.stop);
      stored = await this.store.find(first, share.stop);
      if (!stored) throw new Error(`The store accepted ${segmentName(first)}, but does not have it.`);
    }
    const readBack = stored;
    const conflict = 'already exists with other content. After a restore, see docs/archive.md';
    const verified = made?.bytes.equals(readBack)
      ? made
      : await share.spend(() => this.verify(readBack, first, conflict));
    return share.spend(() => this.record((previous?.number ?? 0) + 1, first, verified));
  }

  private async make(first: number, size: number, share: TimeShare): Promise<Buffer> {
    const gzip = createGzip({ chunkSize: 256 * 1024 });
    const zipped = buffer(gzip);
    let [last, characters] = [first - 1, 0];
    try {
      while (last < size && characters < CHARACTERS_A_SEGMENT) {
        const request = new ExportEvents({ request: { format: 'jsonl', after: last, size, first: last < first } });
        const { lines, next_cursor } = await share.spend(() => this.queries.execute(request));
        const text = `${lines.join('\n')}\n`;
        gzip.write(text);
        [last, characters] = [Number(next_cursor ?? size), characters + text.length];
      }
      gzip.write(`${writeClosingLine(await this.checkpointAt(last))}\n`);
    } finally {
      gzip.end();
    }
    return zipped;
  }

  private async checkpointAt(size: number): Promise<Checkpoint> {
    return this.notary.attest({
      size,
      root: await signedRoot(this.database, this.history, size, this.notary.publicKeys),
    });
  }

  private async verify(bytes: Buffer, first: number, otherwise: string): Promise<Verified> {
    const refusal = (cause?: string): Error => new Error(`The segment ${segmentName(first)} ${otherwise}. ${cause}`);
    const verdict = await verifySegment(bytes, first, () => this.notary.publicKeys);
    if (!verdict.sound) throw refusal(verdict.findings[0]);
    const { size, root } = verdict.checkpoint;
    const known = (await this.queries.execute(new GetCheckpoint({}))).size;
    if (size > known) throw refusal(`It ends at event ${size}, and this history at ${known}.`);
    if (root !== (await this.checkpointAt(size)).root) throw refusal('Its events are not those of the signed tree.');
    return { bytes, text: verdict.text, last: size };
  }

  private async record(number: number, first: number, { bytes, text, last }: Verified): Promise<Segment> {
    const events = await parseEvents(eventLines(text));
    const newestAt = new Date(events.reduce((newest, { occurredAt }) => Math.max(newest, occurredAt.getTime()), 0));
    const segment = { number, first, last, newestAt, bytes: bytes.length, sha256: sha256Hex(bytes) };
    const index = indexOf(number, events);
    await this.database.transaction((tx) => {
      // A comparison that holds deletion off must not see this segment's index appear.
      beginDeletion(tx);
      tx.send(recordSegment(segment));
      saveIndex(tx, index);
      tx.send(deleteLeafTiles(segment));
    });
    return segment;
  }
}
