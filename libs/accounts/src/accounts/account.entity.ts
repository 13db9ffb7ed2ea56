import { Column, Entity, PrimaryColumn } from 'typeorm';
import { SettingsEntity } from '../settings.entity.js';

@Entity('accounts')
export class AccountEntity extends SettingsEntity {
  @PrimaryColumn('text')
  id!: string;

  @Column('text', { nullable: true })
  name!: string | null;

  @Column('bytea')
  secret!: Buffer;

  @Column('boolean')
  public_key_signatures!: boolean;

  /** The private half of its key pair. Null until it first asks for public-key signatures. */
  @Column('bytea', { nullable: true })
  signing_key!: Buffer | null;

  /** Signs until `previous_expires_at`, as the previous secret does. */
  @Column('bytea', { nullable: true })
  previous_signing_key!: Buffer | null;

  /** `keep` or a duration. Null leaves it to PAYLOAD_RETENTION. */
  @Column('text', { nullable: true })
  payload_retention!: string | null;

  /** A JSON array, or null for none. */
  @Column('bytea', { nullable: true })
  alert_emails!: Buffer | null;

  @Column('timestamptz', { nullable: true })
  closed_at!: Date | null;

  /** When nothing was left to erase of a closed account. */
  @Column('timestamptz', { nullable: true })
  erased_at!: Date | null;

  /** Whether events hold a name of it, its keys or its links, which no closing can erase. */
  @Column('boolean')
  names_in_history!: boolean;
}
