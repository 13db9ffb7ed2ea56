import { SqlMigration } from '#platform';

class AddPlacesInLine1798500002000 extends SqlMigration {
  protected readonly sql = `
    -- Set only for a delivery to an ordered endpoint: the position of the event with which it joined the line.
    -- Until its turn comes, its state is 'in_line'.
    ALTER TABLE open_deliveries ADD COLUMN place bigint;
    CREATE INDEX open_deliveries_by_place ON open_deliveries (lane, place) WHERE place IS NOT NULL;`;
}

export const orderMigrations = [AddPlacesInLine1798500002000];
