import { SqlMigration } from '#platform';

class CreateHealthBaseline1798400009030 extends SqlMigration {
  protected readonly sql = `
    -- Health as it stood at a position, before which attempts may have left for the archive.
    CREATE TABLE health_baseline (
      only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
      position bigint NOT NULL,
      destinations json NOT NULL
    );
    INSERT INTO health_baseline (position, destinations) VALUES (0, '[]');`;
}

export const archiveMigrations = [CreateHealthBaseline1798400009030];
