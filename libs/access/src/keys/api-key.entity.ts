import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { KeyAccess, KeyKind, KeyRole } from '../roles/access.js';

export const API_KEYS_TABLE = 'api_keys';

@Entity(API_KEYS_TABLE)
export class ApiKeyEntity {
  @PrimaryColumn('uuid')
  id!: string;

  /** A key is 256 random bits, so a fast hash hides it as well as a slow one would. */
  @Column('text')
  key_sha256!: string;

  @Column('text')
  kind!: KeyKind;

  @Column('text')
  role!: KeyRole;

  @Column('text')
  access!: KeyAccess;

  @Column('text', { nullable: true })
  account_id!: string | null;

  @Column('text', { nullable: true })
  name!: string | null;

  @Column('uuid')
  created_by!: string;

  /** On a link that ADMIN_API_KEY made: `KeyRing.adminKeyTag` at the time. */
  @Column('text', { nullable: true })
  admin_key_tag!: string | null;

  @Column('timestamptz')
  created_at!: Date;

  @Column('timestamptz', { nullable: true })
  expires_at!: Date | null;

  @Column('timestamptz', { nullable: true })
  last_used_at!: Date | null;
}
