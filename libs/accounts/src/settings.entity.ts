import { Column } from 'typeorm';

/** The columns that an account and an endpoint share: the overlap of a secret, a pause, and the last event. */
export class SettingsEntity {
  @Column('bytea', { nullable: true })
  previous_secret!: Buffer | null;

  @Column('timestamptz', { nullable: true })
  previous_expires_at!: Date | null;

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
