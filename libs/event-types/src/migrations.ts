import { SqlMigration } from '#platform';

class CreateEventTypes1799100000500 extends SqlMigration {
  protected readonly sql = `
    -- Derived: the last event of each type's stream. A built-in type has no row until it is changed.
    CREATE TABLE event_types (
      id uuid PRIMARY KEY,
      -- The highest is the catalogue's. It follows the clock, so that a restored database repeats none.
      revision bigint NOT NULL,
      saves integer NOT NULL,
      name text COLLATE "C" NOT NULL UNIQUE,
      definition text NOT NULL
    );
    CREATE INDEX event_types_by_revision ON event_types (revision);`;
}

export const eventTypesMigrations = [CreateEventTypes1799100000500];
