import { SqlMigration } from '#platform';

export class AddAlertEmails1799100000701 extends SqlMigration {
  protected readonly sql = 'ALTER TABLE accounts ADD COLUMN alert_emails bytea';
}
