import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('accounts')
export class AccountEntity {
  @PrimaryColumn('text')
  id!: string;

  @Column('text', { nullable: true })
  name!: string | null;

  @Column('bytea', { name: 'secret' })
  sealedSecret!: Buffer;

  @Column('bytea', { name: 'previous_secret', nullable: true })
  sealedPreviousSecret!: Buffer | null;

  @Column('timestamptz', { name: 'previous_expires_at', nullable: true })
  previousExpiresAt!: Date | null;

  @Column('boolean', { name: 'public_key_signatures' })
  publicKeySignatures!: boolean;

  /** The private half of its key pair. Null until it first asks for public-key signatures. */
  @Column('bytea', { name: 'signing_key', nullable: true })
  sealedSigningKey!: Buffer | null;

  /** Signs until `previousExpiresAt`, as the previous secret does. */
  @Column('bytea', { name: 'previous_signing_key', nullable: true })
  sealedPreviousSigningKey!: Buffer | null;

  @Column('boolean')
  paused!: boolean;

  @Column('timestamptz', { name: 'paused_until', nullable: true })
  pausedUntil!: Date | null;

  @Column('timestamptz', { name: 'resumed_at', nullable: true })
  resumedAt!: Date | null;

  /** `keep` or a duration. Null leaves it to PAYLOAD_RETENTION. */
  @Column('text', { name: 'payload_retention', nullable: true })
  payloadRetention!: string | null;

  @Column('timestamptz', { name: 'closed_at', nullable: true })
  closedAt!: Date | null;

  /** When nothing was left to erase of a closed account. */
  @Column('timestamptz', { name: 'erased_at', nullable: true })
  erasedAt!: Date | null;

  /** Whether events hold a name of it, its keys or its links, which no closing can erase. */
  @Column('boolean', { name: 'names_in_history' })
  namesInHistory!: boolean;

  @Column('integer')
  version!: number;

  @Column('timestamptz', { name: 'created_at' })
  createdAt!: Date;

  @Column('timestamptz', { name: 'updated_at' })
  updatedAt!: Date;
}
