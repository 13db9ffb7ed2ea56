import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { EventType } from './event-types.js';

@Entity('endpoints')
export class EndpointEntity {
  @PrimaryColumn('uuid', { name: 'id' })
  uuid!: string;

  @Column('text', { name: 'account_id' })
  accountId!: string;

  @Column('bytea', { name: 'url', nullable: true })
  sealedUrl!: Buffer | null;

  @Column('text')
  origin!: string;

  @Column('text', { name: 'url_sha256' })
  urlSha256!: string;

  /** A JSON object of names and values. */
  @Column('bytea', { name: 'headers', nullable: true })
  sealedHeaders!: Buffer | null;

  /** A `ClientTls` in JSON. */
  @Column('bytea', { name: 'tls', nullable: true })
  sealedTls!: Buffer | null;

  /** An `OAuthClient` in JSON. */
  @Column('bytea', { name: 'auth', nullable: true })
  sealedAuth!: Buffer | null;

  /** Null while the account's secret signs for it. */
  @Column('bytea', { name: 'secret', nullable: true })
  sealedSecret!: Buffer | null;

  @Column('bytea', { name: 'previous_secret', nullable: true })
  sealedPreviousSecret!: Buffer | null;

  @Column('timestamptz', { name: 'previous_expires_at', nullable: true })
  previousExpiresAt!: Date | null;

  @Column('boolean')
  ordered!: boolean;

  @Column('text', { name: 'event_types', array: true, nullable: true })
  eventTypes!: EventType[] | null;

  @Column('boolean')
  enabled!: boolean;

  @Column('text', { nullable: true })
  description!: string | null;

  @Column('integer', { name: 'rate_limit', nullable: true })
  rateLimit!: number | null;

  @Column('text', { name: 'disabled_reason', nullable: true })
  disabledReason!: string | null;

  /** Set from disabling or deleting until all that was still due to it has been cancelled. */
  @Column('timestamptz', { name: 'draining_since', nullable: true })
  cancellingBacklogSince!: Date | null;

  @Column('timestamptz', { name: 'deleted_at', nullable: true })
  deletedAt!: Date | null;

  @Column('boolean')
  paused!: boolean;

  @Column('timestamptz', { name: 'paused_until', nullable: true })
  pausedUntil!: Date | null;

  @Column('timestamptz', { name: 'resumed_at', nullable: true })
  resumedAt!: Date | null;

  @Column('integer')
  version!: number;

  @Column('timestamptz', { name: 'created_at' })
  createdAt!: Date;

  @Column('timestamptz', { name: 'updated_at' })
  updatedAt!: Date;
}
