import { accessEntities, accessMigrations } from '#access';
import { accountsEntities, accountsMigrations } from '#accounts';
import { archiveMigrations } from '#archive';
import { auditMigrations } from '#audit';
import { deliveriesMigrations } from '#deliveries';
import { erasureMigrations } from '#erasure';
import { eventStoreMigrations } from '#event-store';
import { eventTypesMigrations } from '#event-types';
import { feedMigrations } from '#feed';
import { healthMigrations } from '#health';
import { idempotencyMigrations } from '#idempotency';
import { kafkaMigrations } from '#kafka';
import { mailMigrations } from '#mail';
import { messagesMigrations } from '#messages';
import { platformMigrations, type Schema } from '#platform';
import { rejectedMigrations } from '#rejected';
import { rollbackMigrations } from '#rollback';
import { witnessesMigrations } from '#witnesses';
import { storageFormatMigrations } from './storage-format.js';

export const schema: Schema = {
  entities: [...accessEntities, ...accountsEntities],
  migrations: [
    ...platformMigrations,
    ...storageFormatMigrations,
    ...eventStoreMigrations,
    ...idempotencyMigrations,
    ...eventTypesMigrations,
    ...accountsMigrations,
    ...accessMigrations,
    ...deliveriesMigrations,
    ...messagesMigrations,
    ...rejectedMigrations,
    ...kafkaMigrations,
    ...healthMigrations,
    ...mailMigrations,
    ...erasureMigrations,
    ...auditMigrations,
    ...archiveMigrations,
    ...witnessesMigrations,
    ...feedMigrations,
    ...rollbackMigrations,
  ],
};
