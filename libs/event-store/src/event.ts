export interface NewEvent {
  stream: string;
  /** One more than the stream's version that the decision was based on. */
  version: number;
  type: string;
  accountId: string | null;
  occurredAt: Date;
  /** `system`, `kafka` or a key's id. */
  actor: string;
  data: object;
}

/** All but the type and data of an event on an account's stream. */
export interface Envelope {
  stream: string;
  version: number;
  accountId: string;
  occurredAt: Date;
  actor: string;
}

export interface StoredEvent extends Omit<NewEvent, 'data'> {
  position: number;
  /** The exact JSON text that was stored. */
  dataText: string;
}

/** The caller knows from the stream or the type what the event holds. */
export function dataOf<Data>({ dataText }: StoredEvent): Data {
  return JSON.parse(dataText) as Data;
}

/** An event as the API and exports show it. */
export interface EventJson {
  position: number;
  stream: string;
  version: number;
  type: string;
  account_id: string | null;
  occurred_at: string;
  actor: string;
  data: Record<string, unknown>;
}

export function eventJson(event: StoredEvent): EventJson {
  return {
    position: event.position,
    stream: event.stream,
    version: event.version,
    type: event.type,
    account_id: event.accountId,
    occurred_at: event.occurredAt.toISOString(),
    actor: event.actor,
    data: dataOf(event),
  };
}
