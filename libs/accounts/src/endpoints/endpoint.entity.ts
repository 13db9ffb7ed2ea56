import { Column, Entity, PrimaryColumn } from 'typeorm';
import { classWithOptions, type StoredOptions } from '../options/options.js';
import { SettingsEntity } from '../settings.entity.js';

const OptionColumns = classWithOptions<StoredOptions, SettingsEntity>(({ column }) => Column(column), SettingsEntity);

/** Every `bytea` is sealed. */
@Entity('endpoints')
export class EndpointEntity extends OptionColumns {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  account_id!: string;

  @Column('bytea', { nullable: true })
  url!: Buffer | null;

  @Column('text')
  origin!: string;

  @Column('text')
  url_sha256!: string;

  /** Null while the account's secret signs for it. */
  @Column('bytea', { nullable: true })
  secret!: Buffer | null;

  @Column('boolean')
  enabled!: boolean;

  @Column('text', { nullable: true })
  disabled_reason!: string | null;

  /** Set from disabling or deleting until all that was still due to it has been cancelled. */
  @Column('timestamptz', { nullable: true })
  draining_since!: Date | null;

  @Column('timestamptz', { nullable: true })
  deleted_at!: Date | null;
}
