import { Column, Entity, PrimaryColumn } from 'typeorm';
import { classWith } from '../options/option.js';
import { EACH_OPTION, type StoredOptions } from '../options/options.js';

const OptionColumns = classWith<StoredOptions>(EACH_OPTION.map(([name, { column }]) => [name, Column(column)]));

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

  @Column('bytea', { nullable: true })
  previous_secret!: Buffer | null;

  @Column('timestamptz', { nullable: true })
  previous_expires_at!: Date | null;

  @Column('boolean')
  enabled!: boolean;

  @Column('text', { nullable: true })
  disabled_reason!: string | null;

  /** Set from disabling or deleting until all that was still due to it has been cancelled. */
  @Column('timestamptz', { nullable: true })
  draining_since!: Date | null;

  @Column('timestamptz', { nullable: true })
  deleted_at!: Date | null;

  @Column('boolean')
  paused!: boolean;

  @Column('timestamptz', { nullable: true })
  paused_until!: Date | null;

  @Column('timestamptz', { nullable: true })
  resumed_at!: Date | null;

  @Column('integer')
  version!: number;

  @Column('timestamptz')
  created_at!: Date;

  @Column('timestamptz')
  updated_at!: Date;
}
