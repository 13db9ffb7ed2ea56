import type { NameFields } from '#access';
import type { Append, NewEvent } from '#event-store';
import type { DestinationType } from '#sender';
import type { SimpleValues } from './options/simple-options.js';

// History holds no secret, key, header value, description, filter, template or full URL. Times are ISO 8601 text in UTC.

type NoFields = Record<string, never>;

export interface PauseTerms {
  /** When the pause ends by itself. Null if only a call ends it. */
  until: string | null;
}

export interface SecretRotation {
  /** When the old secret stops signing. Null if it stopped at once. */
  previous_expires_at: string | null;
  /** Whether the secret was given to the service, and not made by it. */
  secret_imported: boolean;
}

export interface NewKeyPair {
  /** If the account got a new key pair: the digest of its public key, as the API shows it. */
  public_key_sha256?: string;
}

export interface AccountRotation extends SecretRotation, NewKeyPair {}

export interface PublicKeyChoice extends NewKeyPair {
  /** Whether its requests carry a `v1a` signature. */
  enabled: boolean;
}

export type AccountEvent =
  | {
      /** The account was created with its first secret, by a call or by its first message. */
      type: 'AccountCreated';
      data: NameFields & {
        /** Whether the secret was given to the service, and not made by it. */
        secret_imported: boolean;
      };
    }
  | {
      /** The account's name changed. */
      type: 'AccountRenamed';
      data: NameFields;
    }
  | {
      /** The account has a new signing secret. */
      type: 'SecretRotated';
      data: AccountRotation;
    }
  | {
      /** Public-key signatures were turned on or off. */
      type: 'PublicKeySignaturesSet';
      data: PublicKeyChoice;
    }
  | {
      /** A call stopped the old secret from signing early. An overlap that runs out leaves no event. */
      type: 'SecretOverlapEnded';
      data: NoFields;
    }
  | {
      /** The account's deliveries wait, or the end of its pause was changed. */
      type: 'AccountPaused';
      data: PauseTerms;
    }
  | {
      /** The account's pause ended: by a call, or by `system` once its `until` had passed. */
      type: 'AccountResumed';
      data: NoFields;
    }
  | {
      /** The account was closed for good. Its name and secrets were erased, and the erasure of all else began. */
      type: 'AccountClosed';
      data: NoFields;
    }
  | {
      /** Nothing is due for the closed account any more, and the last of its payloads and responses was erased. */
      type: 'AccountErased';
      data: NoFields;
    }
  | {
      /** The addresses that get the account's alert mails changed. */
      type: 'AlertEmailsSet';
      data: {
        /** How many it has now. */
        count: number;
      };
    }
  | {
      /** The account was given a retention of its own, or another, or lost it. */
      type: 'PayloadRetentionSet';
      data: {
        /** `keep` or a duration. Null if the installation's applies again. */
        payload_retention: string | null;
      };
    };

export interface TlsFacts {
  /** The digest of the client certificate and its chain, in PEM. Null if there is none. */
  certificate_sha256: string | null;
  /** The digest of the authorities that it trusts, in PEM. Null for the public ones. */
  ca_sha256: string | null;
}

export interface AuthFacts {
  /** The origin of the token URL. */
  token_origin: string;
  /** The digest of the token URL. */
  token_url_sha256: string;
  /** The digest of a JSON array of the client's id, scope, audience and method, then its resource if it has one. */
  client_sha256: string;
}

export interface AwsFacts {
  /** The region that requests are signed for. */
  region: string;
  /** The digest of the access key's id. */
  access_key_id_sha256: string;
}

/** What history keeps of an endpoint's settings. Only `rate_limit` of the simple ones is in the oldest events. */
export interface EndpointSettings extends Partial<Omit<SimpleValues, 'rate_limit'>>, Pick<SimpleValues, 'rate_limit'> {
  /** The origin of its URL. */
  origin: string;
  /** The digest of its URL. */
  url_sha256: string;
  /** What it subscribes to. Null means the four types of jobs and batches, with `batch.item.completed` only where a message opts in. */
  event_types: string[] | null;
  /** The names of its extra request headers. In an update, their values may be all that changed. */
  header_names: string[];
  /** Its TLS settings, if it was given some. Null if they were cleared. */
  tls?: TlsFacts | null;
  /** Its OAuth client, if it was given one. Null if that was cleared. In an update, its secret may be all that changed. */
  auth?: AuthFacts | null;
  /** Its AWS access key, if it was given one. Null if that was cleared. In an update, its secret may be all that changed. */
  aws?: AwsFacts | null;
  /** The kind of destination. An endpoint begins as `webhook`. */
  type?: DestinationType;
  /** The digest of its filter, as JSON with no spaces, if it was given one. Null if that was cleared. */
  filter_sha256?: string | null;
  /** The same of its template. */
  template_sha256?: string | null;
  /** True if it was given a secret of its own, and false if the account's signs again. Either ends an overlap. */
  has_secret?: boolean;
}

export interface EndpointCreation extends EndpointSettings {
  /** Whether it gets deliveries from the start. */
  enabled: boolean;
}

export interface EndpointUpdate extends Partial<EndpointSettings> {
  /** A description is free text, so history says only that it changed. */
  description_changed?: true;
}

export type EndpointEvent =
  | {
      /** The endpoint was saved. */
      type: 'EndpointCreated';
      data: EndpointCreation;
    }
  | {
      /** Settings changed. It holds only those that did. */
      type: 'EndpointUpdated';
      data: EndpointUpdate;
    }
  | {
      /** The endpoint has a new secret of its own. If it had none, the old secret is the account's. */
      type: 'EndpointSecretRotated';
      data: SecretRotation;
    }
  | {
      /** A call stopped the endpoint's old secret from signing early, here or as the account's. An overlap that runs out leaves no event. */
      type: 'EndpointSecretOverlapEnded';
      data: NoFields;
    }
  | {
      /** The endpoint's old secret is the account's, which now ends sooner than the endpoint's overlap would have. */
      type: 'EndpointSecretOverlapShortened';
      data: {
        /** When the old secret stops signing. */
        previous_expires_at: string;
      };
    }
  | {
      /** The endpoint gets deliveries again. */
      type: 'EndpointEnabled';
      data: NoFields;
    }
  | {
      /** The endpoint gets no more deliveries, and those that wait are cancelled. */
      type: 'EndpointDisabled';
      data: {
        /** Why the service disabled it. Null if a call did. */
        reason: string | null;
      };
    }
  | {
      /** The endpoint's deliveries wait, or the end of its pause was changed. */
      type: 'EndpointPaused';
      data: PauseTerms;
    }
  | {
      /** The endpoint's pause ended: by a call, or by `system` once its `until` had passed. */
      type: 'EndpointResumed';
      data: NoFields;
    }
  | {
      /** The endpoint was deleted with its credentials, and the deliveries that wait for it are cancelled. */
      type: 'EndpointDeleted';
      data: NoFields;
    }
  | {
      /** The URLs that a deleted endpoint once had were erased. */
      type: 'EndpointUrlsErased';
      data: NoFields;
    };

/** Every event that this library appends. */
export type AccountsEvent = AccountEvent | EndpointEvent;

export type NewAccountsEvent = AccountsEvent & Omit<NewEvent, 'type' | 'data'>;

/** The only way in which this library appends, so that no event can differ from its declaration above. */
export function appendEvents(tx: Append, events: readonly NewAccountsEvent[]): void {
  tx.append(events);
}
