import { fileURLToPath } from 'node:url';
import { Injectable } from '@nestjs/common';
import { DamagedSegmentError } from '#audit';
import type { Segment } from '#event-store';
import { errorMessage, Settings, sha256Hex, UnavailableError } from '#platform';
import { FolderStore } from './folder-store.js';
import type { ObjectStore } from './object-store.js';

const CALL_DEADLINE_MS = 60_000;

/**
 * Named by its first position alone, padded so that names sort as history does. Another history that reaches the same
 * place therefore meets this object, instead of being stored beside it.
 */
export function segmentName(first: number): string {
  return `${String(first).padStart(15, '0')}.jsonl.gz`;
}

export function describeSegment({ first, last }: Pick<Segment, 'first' | 'last'>): string {
  return `The segment ${segmentName(first)}, of events ${first} to ${last},`;
}

async function openStore(url: string): Promise<ObjectStore> {
  if (url.startsWith('file:')) return new FolderStore(fileURLToPath(url));
  const { S3Store } = await import('./s3-store.js');
  return new S3Store(url.slice('s3://'.length));
}

/** The store that `ARCHIVE_URL` names. Whatever goes wrong with it is an UnavailableError that says what. */
@Injectable()
export class SegmentStore {
  private store: Promise<ObjectStore> | undefined;

  constructor(private readonly settings: Settings) {}

  /** The object that begins at a position, recorded or not. */
  find(first: number, stop?: AbortSignal): Promise<Buffer | null> {
    return this.call('read', stop, (store, signal) => store.get(segmentName(first), signal));
  }

  add(first: number, bytes: Buffer, stop: AbortSignal): Promise<void> {
    return this.call('written', stop, (store, signal) => store.putIfAbsent(segmentName(first), bytes, signal));
  }

  /** The very bytes that were verified when the segment was recorded. */
  async fetch(segment: Segment, stop?: AbortSignal): Promise<Buffer> {
    const bytes = await this.find(segment.first, stop);
    if (bytes && sha256Hex(bytes) === segment.sha256) return bytes;
    throw new DamagedSegmentError(
      `${describeSegment(segment)} ${bytes ? 'was altered' : 'is missing from the archive'}.`,
    );
  }

  private async call<T>(
    verb: 'read' | 'written',
    stop: AbortSignal | undefined,
    work: (store: ObjectStore, signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const url = this.settings.archive?.url;
    if (!url)
      throw new UnavailableError('Part of history is in the archive, and ARCHIVE_URL is not set for this process.');
    const deadline = AbortSignal.timeout(CALL_DEADLINE_MS);
    try {
      return await work(await (this.store ??= openStore(url)), stop ? AbortSignal.any([stop, deadline]) : deadline);
    } catch (error) {
      stop?.throwIfAborted();
      const cause = deadline.aborted ? `no answer in ${CALL_DEADLINE_MS / 1000} s` : errorMessage(error);
      throw new UnavailableError(`The archive at ${url} cannot be ${verb}: ${cause.replace(/\.$/, '')}.`);
    }
  }
}
