import { accountsWithText } from '#event-store';
import { SqlMigration } from '#platform';
import { AddAlertEmails1799100000701 } from './alert-emails/migrations.js';

class CreateAccounts1798156801000 extends SqlMigration {
  protected readonly sql = `
    -- In accounts and endpoints, "version" is that of the row's event stream, and every bytea is sealed by Cipher.
    CREATE TABLE accounts (
      id text COLLATE "C" PRIMARY KEY,
      name text,
      secret bytea NOT NULL,
      previous_secret bytea,
      previous_expires_at timestamptz,
      version integer NOT NULL,
      created_at timestamptz NOT NULL,
      updated_at timestamptz NOT NULL
    );
    CREATE INDEX accounts_by_age ON accounts (created_at, id);
    CREATE INDEX accounts_by_name ON accounts (lower(name) text_pattern_ops) WHERE name IS NOT NULL;

    -- A deleted endpoint keeps its row, without its URL and headers, because deliveries go on naming it.
    CREATE TABLE endpoints (
      id uuid PRIMARY KEY,
      account_id text COLLATE "C" NOT NULL REFERENCES accounts,
      url bytea,
      origin text NOT NULL,
      url_sha256 text COLLATE "C" NOT NULL,
      headers bytea,
      event_types text[],
      enabled boolean NOT NULL,
      description text,
      rate_limit integer,
      disabled_reason text,
      -- Set from disabling or deleting until the sweep has cancelled what was still due.
      draining_since timestamptz,
      deleted_at timestamptz,
      version integer NOT NULL,
      created_at timestamptz NOT NULL,
      updated_at timestamptz NOT NULL
    );
    CREATE INDEX endpoints_by_account ON endpoints (account_id, id) WHERE deleted_at IS NULL;
    CREATE INDEX endpoints_ever_of_account ON endpoints (account_id);
    CREATE INDEX endpoints_draining ON endpoints (draining_since) WHERE draining_since IS NOT NULL;

    -- Every URL that an endpoint has had, masked and sealed, so that an attempt can show where it went.
    -- Events hold only the hash. Erasure removes those of deleted endpoints.
    CREATE TABLE endpoint_urls (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      endpoint_id uuid NOT NULL,
      url_sha256 text COLLATE "C" NOT NULL,
      url bytea NOT NULL,
      UNIQUE (endpoint_id, url_sha256)
    );

    -- Revoking deletes the row; what the key was and did stays in the events.
    CREATE TABLE api_keys (
      id uuid PRIMARY KEY,
      key_sha256 text COLLATE "C" NOT NULL UNIQUE,
      role text NOT NULL,
      account_id text COLLATE "C" REFERENCES accounts,
      name text,
      created_by uuid NOT NULL,
      created_at timestamptz NOT NULL,
      -- Set on dashboard links only.
      expires_at timestamptz,
      CHECK ((role = 'account') = (account_id IS NOT NULL))
    );
    CREATE INDEX api_keys_by_account ON api_keys (account_id, id);
    CREATE INDEX api_keys_links_by_creator ON api_keys (created_by) WHERE expires_at IS NOT NULL;
    CREATE INDEX api_keys_links_by_expiry ON api_keys (expires_at) WHERE expires_at IS NOT NULL;`;
}

class AddRoutingVersion1798300000500 extends SqlMigration {
  protected readonly sql = `
    -- Changes whenever one of the account's endpoints is created, changed, enabled, disabled or deleted, so that a
    -- cached list of them can be checked by reading one row. Triggers keep it, so it is also right while a process
    -- that does not know of it is running.
    ALTER TABLE accounts ADD COLUMN routing_version integer NOT NULL DEFAULT 0;

    CREATE FUNCTION raise_routing_version() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      UPDATE accounts SET routing_version = routing_version + 1 WHERE id = NEW.account_id;
      RETURN NULL;
    END $$;

    CREATE TRIGGER endpoint_created AFTER INSERT ON endpoints
      FOR EACH ROW EXECUTE FUNCTION raise_routing_version();
    -- Re-encrypting, finishing a backlog's cancellation and erasing past URLs change no routing, and lock no account.
    CREATE TRIGGER endpoint_changed AFTER UPDATE ON endpoints
      FOR EACH ROW WHEN (OLD.version <> NEW.version AND OLD.deleted_at IS NULL)
      EXECUTE FUNCTION raise_routing_version();`;
}

class AddPause1798400001000 extends SqlMigration {
  protected readonly sql = `
    ALTER TABLE accounts
      ADD COLUMN paused boolean NOT NULL DEFAULT false, ADD COLUMN paused_until timestamptz,
      ADD COLUMN resumed_at timestamptz;
    ALTER TABLE endpoints
      ADD COLUMN paused boolean NOT NULL DEFAULT false, ADD COLUMN paused_until timestamptz,
      ADD COLUMN resumed_at timestamptz;
    CREATE INDEX accounts_by_pause_end ON accounts (paused_until) WHERE paused;
    CREATE INDEX endpoints_by_pause_end ON endpoints (paused_until) WHERE paused;`;
}

class AddClosingAndRetention1798400001001 extends SqlMigration {
  protected readonly sql = `
    -- "erased_at" is set once nothing is left to erase of a closed account, and nothing more can arrive.
    ALTER TABLE accounts
      ADD COLUMN closed_at timestamptz, ADD COLUMN erased_at timestamptz, ADD COLUMN payload_retention text;
    CREATE INDEX accounts_with_retention ON accounts (id) WHERE payload_retention IS NOT NULL;`;
}

class AddCredentialsAndOrder1798500001000 extends SqlMigration {
  protected readonly sql = `
    -- The previous key signs until "previous_expires_at", as the previous secret does.
    ALTER TABLE accounts
      ADD COLUMN public_key_signatures boolean NOT NULL DEFAULT false,
      ADD COLUMN signing_key bytea, ADD COLUMN previous_signing_key bytea;
    -- While "secret" is null, the account's signs.
    ALTER TABLE endpoints
      ADD COLUMN tls bytea, ADD COLUMN auth bytea, ADD COLUMN ordered boolean NOT NULL DEFAULT false,
      ADD COLUMN secret bytea, ADD COLUMN previous_secret bytea, ADD COLUMN previous_expires_at timestamptz;`;
}

class MarkNamesInHistory1799000000200 extends SqlMigration {
  protected readonly sql = `
    ALTER TABLE accounts ADD COLUMN names_in_history boolean NOT NULL DEFAULT false;
    UPDATE accounts SET names_in_history = true WHERE id IN (
      ${accountsWithText(['AccountCreated', 'AccountRenamed', 'ApiKeyCreated', 'DashboardLinkCreated'], 'name')}
    );`;
}

class DrawRoutingVersions1799000000801 extends SqlMigration {
  protected readonly sql = `
    -- A database that went back in time would count up to a version that a process has cached with other endpoints.
    CREATE FUNCTION new_routing_version() RETURNS integer LANGUAGE sql AS
      $$ SELECT ('x' || left(gen_random_uuid()::text, 8))::bit(32)::integer $$;

    CREATE OR REPLACE FUNCTION raise_routing_version() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      UPDATE accounts SET routing_version = new_routing_version() WHERE id = NEW.account_id;
      RETURN NULL;
    END $$;`;
}

class AddFiltersAndKinds1799100000300 extends SqlMigration {
  protected readonly sql = `
    -- json keeps the order of a filter's keys, and so its digest.
    ALTER TABLE endpoints
      ADD COLUMN filter json, ADD COLUMN type text NOT NULL DEFAULT 'webhook',
      ADD COLUMN template bytea, ADD COLUMN aws bytea;`;
}

export const accountsMigrations = [
  AddAlertEmails1799100000701,
  CreateAccounts1798156801000,
  AddRoutingVersion1798300000500,
  AddPause1798400001000,
  AddClosingAndRetention1798400001001,
  AddCredentialsAndOrder1798500001000,
  MarkNamesInHistory1799000000200,
  DrawRoutingVersions1799000000801,
  AddFiltersAndKinds1799100000300,
];
