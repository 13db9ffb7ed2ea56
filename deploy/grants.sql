-- What the service's own role may do. Run it as the owner of the tables, after every "pdfrelay-webhooks migrate".
-- The role must exist:  CREATE ROLE pdfrelay_service LOGIN PASSWORD '...';
-- With schema=hooks in DATABASE_URL, give psql the URL without it, and PGOPTIONS=-csearch_path=hooks.
BEGIN;

DO $$
DECLARE
  schema regnamespace := (SELECT relnamespace FROM pg_class WHERE oid = 'encryption_check'::regclass);
BEGIN
  EXECUTE format('GRANT USAGE ON SCHEMA %s TO pdfrelay_service', schema);
  EXECUTE format('GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA %s TO pdfrelay_service', schema);
END $$;

-- History can be read and added to. The role owns nothing, so it cannot take the trigger off either.
REVOKE UPDATE, DELETE ON events FROM pdfrelay_service;
-- Events leave only through this function, and only from segments that were recorded.
GRANT EXECUTE ON FUNCTION delete_archived_events TO pdfrelay_service;
REVOKE UPDATE, DELETE ON event_segments FROM pdfrelay_service;
REVOKE INSERT, DELETE ON event_counter FROM pdfrelay_service;
REVOKE INSERT, UPDATE, DELETE ON migrations FROM pdfrelay_service;

COMMIT;
