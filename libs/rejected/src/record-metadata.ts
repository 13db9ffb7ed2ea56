import { isAttributeHeader, type RecordHeader } from '#messages/pure';

/** What a Kafka record has beside its value. */
export interface RecordMetadata {
  key: Buffer | null;
  headers: readonly RecordHeader[];
  time: Date | null;
}

/** As it is sealed and stored. The key and the headers' values are bytes, and so in base64. */
export interface KeptMetadata {
  key: string | null;
  headers: { name: string; value: string | null }[];
  /** Milliseconds since 1970. */
  time: number | null;
  cutShort: boolean;
  /** One of the headers that were left out held an attribute of a CloudEvent. */
  attributesLost?: true;
}

const METADATA_LIMITS = { keyBytes: 1024, headers: 64, headerBytes: 8 * 1024 } as const;

/** Keeps the start of a long key, and each header that still fits whole, so that a huge one hides none behind it. */
export function keepMetadata({ key, headers, time }: RecordMetadata): KeptMetadata {
  const kept: KeptMetadata['headers'] = [];
  let room: number = METADATA_LIMITS.headerBytes;
  let attributesLost: true | undefined;
  for (const { name, value } of headers) {
    const bytes = Buffer.byteLength(name) + (value?.length ?? 0);
    if (bytes > room || kept.length === METADATA_LIMITS.headers) {
      if (isAttributeHeader(name)) attributesLost = true;
      continue;
    }
    room -= bytes;
    kept.push({ name, value: value && value.toString('base64') });
  }
  return {
    key: key && key.subarray(0, METADATA_LIMITS.keyBytes).toString('base64'),
    headers: kept,
    time: time && time.getTime(),
    cutShort: kept.length < headers.length || (key?.length ?? 0) > METADATA_LIMITS.keyBytes,
    attributesLost,
  };
}

/** Takes what was sealed, opened. Only this service can have sealed it. */
export function parseMetadata(opened: Buffer): KeptMetadata {
  return JSON.parse(opened.toString()) as KeptMetadata;
}

/** The key and the headers as bytes again. */
export function restoreMetadata({ key, headers, time }: KeptMetadata): RecordMetadata {
  const bytesOf = (base64: string | null): Buffer | null => (base64 === null ? null : Buffer.from(base64, 'base64'));
  return {
    key: bytesOf(key),
    headers: headers.map(({ name, value }) => ({ name, value: bytesOf(value) })),
    time: time === null ? null : new Date(time),
  };
}
