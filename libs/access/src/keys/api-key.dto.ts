import { ACCOUNT_ID, ChoiceField, fromUuid, idShape, PageOf, PageParams, TextField, TimeField } from '#platform';
import {
  KEY_ACCESSES,
  KEY_KINDS,
  KEY_ROLES,
  type CallerKey,
  type KeyAccess,
  type KeyKind,
  type KeyRole,
} from '../roles/access.js';
import type { ApiKeyEntity } from './api-key.entity.js';

export const ONLY_A_DIGEST = 'History holds only a salted digest of it.';
export const NAME = { optional: true, nullable: true, maxLength: 256 };

export class Me {
  @TextField("The key's id, which events show as their `actor`.", idShape('key'))
  id!: string;

  @ChoiceField('An API key, a dashboard link, or the session of staff who signed in.', KEY_KINDS)
  kind!: KeyKind;

  @ChoiceField('What the key may do.', KEY_ROLES)
  role!: KeyRole;

  @ChoiceField('`read` on a link that changes nothing and sees no secret.', KEY_ACCESSES)
  access!: KeyAccess;

  @TextField('The one account that an `account` key reaches.', { ...ACCOUNT_ID, nullable: true })
  account_id!: string | null;

  @TextField('Who or what the key is for.', { nullable: true })
  name!: string | null;

  @TimeField('When it stops working; `null` for never.', { nullable: true })
  expires_at!: Date | null;
}

export class ApiKey extends Me {
  @TimeField('When it was made.')
  created_at!: Date;

  @TimeField('The minute in which it was last used; `null` if no use is known.', { nullable: true })
  last_used_at!: Date | null;
}

export class CreatedApiKey extends ApiKey {
  @TextField('The key itself. It is shown only here: the service keeps its hash.')
  key!: string;
}

export class ApiKeyPage extends PageOf(ApiKey) {}

export class ApiKeyFilter extends PageParams {
  @TextField("Only this account's keys and dashboard links.", { ...ACCOUNT_ID, optional: true })
  account_id?: string;

  @ChoiceField('Only those of this kind.', KEY_KINDS, { optional: true })
  kind?: KeyKind;

  @TextField('Only those that this key made. Its links end when it is revoked.', { ...idShape('key'), optional: true })
  created_by?: string;
}

export class NewApiKey {
  @ChoiceField('What the key may do.', KEY_ROLES)
  role!: KeyRole;

  @TextField('Required for the role `account`, and for no other.', { ...ACCOUNT_ID, optional: true, nullable: true })
  account_id?: string | null;

  @TextField(`Who or what the key is for. ${ONLY_A_DIGEST}`, NAME)
  name?: string | null;

  @TimeField('When it stops working. Left out, it works until it is revoked.', { optional: true, nullable: true })
  expires_at?: Date | null;
}

export function showMe({ id, kind, role, access, accountId, name, expiresAt }: CallerKey): Me {
  return { id, kind, role, access, account_id: accountId, name, expires_at: expiresAt };
}

export function showApiKey(key: ApiKeyEntity): ApiKey {
  const { kind, role, access, account_id, name, expires_at, created_at, last_used_at } = key;
  return { id: fromUuid('key', key.id), kind, role, access, account_id, name, expires_at, created_at, last_used_at };
}
