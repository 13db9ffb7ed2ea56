import type { Append, NewEvent } from '#event-store';
import type { KeyRole } from './roles/access.js';

type NoFields = Record<string, never>;

export interface NameFields {
  /** Null. Only events written before version 0.2.0 hold the name itself. */
  name: string | null;
  /** The salted digest of the name, if there is one. */
  name_sha256?: string;
}

export type KeyEvent =
  | {
      /** An API key was issued. */
      type: 'ApiKeyCreated';
      data: NameFields & {
        /** What the key may do. */
        role: KeyRole;
        /** When it stops working, if it ever does. That leaves no event. */
        expires_at?: string;
      };
    }
  | {
      /** A link was issued that opens one account's dashboard for a while. */
      type: 'DashboardLinkCreated';
      data: NameFields & {
        /** When it stops working. That leaves no event. */
        expires_at: string;
        /** `read` if it changes nothing and sees no secret. */
        access?: 'read';
      };
    }
  | {
      /** A person signed in with the company's account and got a key, which is this event's actor too. */
      type: 'StaffSignedIn';
      data: {
        /** What their groups let them do. */
        role: KeyRole;
        /** Null. */
        name: string | null;
        /** The salted digest of their name. */
        name_sha256?: string;
        /** When the key stops working. That leaves no event. */
        expires_at: string;
      };
    }
  | {
      /** The name of the person who had signed in was erased, and the key no longer works. */
      type: 'StaffNameErased';
      data: NoFields;
    }
  | {
      /** A key or a dashboard link was revoked, by a call or by the closing of its account. */
      type: 'ApiKeyRevoked';
      data: {
        /** On a dashboard link that ended because the key that made it was revoked: that key. */
        with_key?: string;
      };
    };

export type ReadEvent =
  | {
      /** The actor read a signing secret. Its further reads of that one within an hour leave no event. */
      type: 'SecretRead';
      data: {
        /** The endpoint whose own secret it was. Absent for the account's. */
        endpoint_id?: string;
      };
    }
  | {
      /** The actor read the bytes of rejected records. Its further reads of one within an hour leave no event. */
      type: 'RawBytesRead';
      data: {
        /** The records, by their `rej_` ids, all of this event's account. */
        message_ids: string[];
      };
    };

/** The only way in which this library appends, so that no event can differ from its declaration above. */
export function appendEvents(
  tx: Append,
  events: readonly ((KeyEvent | ReadEvent) & Omit<NewEvent, 'type' | 'data'>)[],
): void {
  tx.append(events);
}
