/** Where a record is in Kafka. The offset is text because it has 64 bits. */
export interface RecordPosition {
  topic: string;
  partition: number;
  offset: string;
}

export interface RecordHeader {
  name: string;
  value: Buffer | null;
}

/** Who handed a message in, and how. */
export interface Provenance {
  actor: string;
  /** The Kafka record that held it, also when an admin redrives that record. */
  source?: RecordPosition;
  /** The producer's W3C trace context, as it was given: it may be malformed. */
  traceparent?: string;
}

/** Half the size of the same as an object, in an event that is kept for ever. No topic's name has a colon. */
export function formatPosition({ topic, partition, offset }: RecordPosition): string {
  return `${topic}:${partition}:${offset}`;
}

export function parsePosition(text: string): RecordPosition {
  const [topic = '', partition, offset = ''] = text.split(':');
  return { topic, partition: Number(partition), offset };
}
