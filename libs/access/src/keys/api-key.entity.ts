import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { KeyKind, KeyRole } from '../roles/access.js';

export const API_KEYS_TABLE = 'api_keys';

@Entity(API_KEYS_TABLE)
export class ApiKeyEntity {
  @PrimaryColumn('uuid', { name: 'id' })
  uuid!: string;

  /** A key is 256 random bits, so a fast hash hides it as well as a slow one would. */
  @Column('text', { name: 'key_sha256' })
  keySha256!: string;

  @Column('text')
  kind!: KeyKind;

  @Column('text')
  role!: KeyRole;

  @Column('text', { name: 'account_id', nullable: true })
  accountId!: string | null;

  @Column('text', { nullable: true })
  name!: string | null;

  @Column('uuid', { name: 'created_by' })
  createdBy!: string;

  /** On a link that ADMIN_API_KEY made: `KeyRing.adminKeyTag` at the time. */
  @Column('text', { name: 'admin_key_tag', nullable: true })
  adminKeyTag!: string | null;

  @Column('timestamptz', { name: 'created_at' })
  createdAt!: Date;

  @Column('timestamptz', { name: 'expires_at', nullable: true })
  expiresAt!: Date | null;

  @Column('timestamptz', { name: 'last_used_at', nullable: true })
  lastUsedAt!: Date | null;
}
