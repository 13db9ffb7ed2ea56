import { SqlMigration } from '#platform';

class CreateMailNotices1799100000700 extends SqlMigration {
  protected readonly sql = `
    -- What customers are to be told, and for 30 days what they were told. The notices of one mail share "sent_at".
    CREATE TABLE mail_notices (
      id uuid PRIMARY KEY,
      account_id text COLLATE "C" NOT NULL,
      notice jsonb NOT NULL,
      due_at timestamptz NOT NULL DEFAULT now(),
      sent_at timestamptz
    );
    CREATE INDEX mail_notices_unsent ON mail_notices (due_at) WHERE sent_at IS NULL;
    CREATE INDEX mail_notices_by_account ON mail_notices (account_id, sent_at);`;
}

export const mailMigrations = [CreateMailNotices1799100000700];
