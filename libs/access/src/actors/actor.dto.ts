import { ACCOUNT_ID, ChoiceField, idShape, NestedField, NULLABLE, TextField, TimeField } from '#platform';
import { KEY_KINDS, KEY_ROLES, type KeyKind, type KeyRole } from '../roles/access.js';

const MOST_ACTORS = 100;

export class ActorIds {
  @TextField(`Up to ${MOST_ACTORS} values of events' \`actor\`, with commas between them.`, {
    shape: {
      pattern: new RegExp(`^\\w{1,36}(,\\w{1,36}){0,${MOST_ACTORS - 1}}$`),
      rule: `must be 1 to ${MOST_ACTORS} actors of events, with commas between them`,
    },
    example: 'key_00000000000000000000000000000000',
  })
  ids!: string;
}

export class Actor {
  @TextField("The key's id, which events show as their `actor`.", idShape('key'))
  id!: string;

  @TextField('Who or what the key was made for. `null` too if history has only its digest, and it is erased.', NULLABLE)
  name!: string | null;

  @ChoiceField('An API key, a dashboard link, or the session of staff who signed in.', KEY_KINDS)
  kind!: KeyKind;

  @ChoiceField('Its role.', KEY_ROLES)
  role!: KeyRole;

  @TextField('The one account of an `account` key.', { ...ACCOUNT_ID, nullable: true })
  account_id!: string | null;

  @TimeField('When it expires or expired; `null` for never.', NULLABLE)
  expires_at!: Date | null;

  @TimeField('When it was revoked; `null` if it has not been.', NULLABLE)
  revoked_at!: Date | null;
}

export class Actors {
  @NestedField('The keys among those asked for. `system`, `kafka` and unknown ids are left out.', [Actor])
  data!: Actor[];
}
