import { SqlMigration } from '#platform';

export class IndexErasure1798156803500 extends SqlMigration {
  protected readonly sql = `
    -- Finds the event that erased a message, so that one event can stand for hundreds.
    CREATE INDEX events_by_erased_message ON events USING gin ((data::jsonb -> 'message_ids'))
      WHERE type = 'PayloadsErased';
    CREATE INDEX rejected_messages_with_raw ON rejected_messages (id) WHERE raw IS NOT NULL;`;
}
