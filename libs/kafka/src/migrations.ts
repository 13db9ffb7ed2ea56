import { SqlMigration } from '#platform';

class CreateKafkaPositions1798300001000 extends SqlMigration {
  protected readonly sql = `
    -- Kafka drops a group's offsets with their topic, or after a time. This copy shows what was lost meanwhile.
    -- It may be a few seconds behind, and reading never starts from it.
    CREATE TABLE kafka_positions (
      group_id text COLLATE "C" NOT NULL,
      topic text COLLATE "C" NOT NULL,
      partition integer NOT NULL,
      topic_id text COLLATE "C",
      next_offset bigint NOT NULL,
      PRIMARY KEY (group_id, topic, partition)
    );`;
}

class CreateKafkaLag1798400002002 extends SqlMigration {
  protected readonly sql = `
    -- The last measurement of each topic, so that a process with no consumer can show it.
    CREATE TABLE kafka_lag (
      group_id text COLLATE "C" NOT NULL,
      topic text COLLATE "C" NOT NULL,
      lag bigint NOT NULL,
      partitions_without_leader integer NOT NULL,
      measured_at timestamptz NOT NULL,
      PRIMARY KEY (group_id, topic)
    );`;
}

class DateKafkaPositions1799000000500 extends SqlMigration {
  protected readonly sql = `
    COMMENT ON TABLE kafka_positions IS
      'How far Kafka has been read. Reading starts here, or at the offset of the group if that is earlier.';
    ALTER TABLE kafka_positions ADD COLUMN saved_at timestamptz;`;
}

export const kafkaMigrations = [
  CreateKafkaPositions1798300001000,
  CreateKafkaLag1798400002002,
  DateKafkaPositions1799000000500,
];
