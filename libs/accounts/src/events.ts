import type { Append, NewEvent } from '#event-store';
import type { EventType } from './endpoints/event-types.js';
import type { KeyRole } from './keys/access.js';

// History holds no secret, key, header value, description or full URL. Times are ISO 8601 text in UTC.

type NoFields = Record<string, never>;

/** In the stream `acct:<account id>`. */
export type AccountEvent =
  | { type: 'AccountCreated'; data: { name: string | null; secret_imported: boolean } }
  | { type: 'AccountRenamed'; data: { name: string | null } }
  | {
      type: 'SecretRotated';
      /** `previous_expires_at` is when the old secret stops signing; null if it stopped at once. */
      data: { previous_expires_at: string | null; secret_imported: boolean };
    }
  // A call ended it early. An overlap that runs out leaves no event.
  | { type: 'SecretOverlapEnded'; data: NoFields };

/** What history keeps of an endpoint's settings. */
export interface EndpointSettings {
  origin: string;
  /** Hex SHA-256 of the URL with its password masked. */
  url_sha256: string;
  /** Null means all. */
  event_types: EventType[] | null;
  rate_limit: number | null;
  header_names: string[];
}

/** Only the settings that changed. A description is free text, so history says only that it changed. */
export interface EndpointUpdate extends Partial<EndpointSettings> {
  description_changed?: true;
}

/** In the stream named by the endpoint's id. */
export type EndpointEvent =
  | { type: 'EndpointCreated'; data: EndpointSettings & { enabled: boolean } }
  | { type: 'EndpointUpdated'; data: EndpointUpdate }
  | { type: 'EndpointEnabled'; data: NoFields }
  | {
      type: 'EndpointDisabled';
      /** `reason` is why the service disabled it; null if a call did. */
      data: { reason: string | null };
    }
  | { type: 'EndpointDeleted'; data: NoFields }
  | { type: 'EndpointUrlsErased'; data: NoFields };

/** In the stream named by the key's id. */
export type KeyEvent =
  | { type: 'ApiKeyCreated'; data: { role: KeyRole; name: string | null } }
  | { type: 'DashboardLinkCreated'; data: { name: string | null; expires_at: string } }
  | {
      type: 'ApiKeyRevoked';
      /** `with_key` is set on a dashboard link that ended because the key that made it was revoked. */
      data: { with_key?: string };
    };

/** Every event that this library appends. */
export type AccountsEvent = AccountEvent | EndpointEvent | KeyEvent;

export type NewAccountsEvent = AccountsEvent & Omit<NewEvent, 'type' | 'data'>;

/** The only way in which this library appends, so that no event can differ from its declaration above. */
export function appendEvents(tx: Append, events: readonly NewAccountsEvent[]): void {
  tx.append(events);
}
