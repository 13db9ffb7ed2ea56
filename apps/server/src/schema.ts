import { accountsEntities, accountsMigrations } from '#accounts';
import { auditMigrations } from '#audit';
import { deliveriesMigrations } from '#deliveries';
import { eventStoreMigrations } from '#event-store';
import { idempotencyMigrations } from '#idempotency';
import { kafkaMigrations } from '#kafka';
import { messagesMigrations } from '#messages';
import { platformMigrations, type Schema } from '#platform';
import { healthMigrations } from '#scheduler';

export const schema: Schema = {
  entities: [...accountsEntities],
  migrations: [
    ...platformMigrations,
    ...eventStoreMigrations,
    ...idempotencyMigrations,
    ...accountsMigrations,
    ...deliveriesMigrations,
    ...messagesMigrations,
    ...kafkaMigrations,
    ...healthMigrations,
    ...auditMigrations,
  ],
};
