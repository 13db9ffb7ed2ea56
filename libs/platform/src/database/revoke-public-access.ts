import type { QueryRunner } from 'typeorm';
import { sqlMigrationsOf } from './sql-migration.js';

/** Everyone, and the roles through which Supabase and PostgREST serve a database to browsers. */
const PUBLIC_ROLES = ['PUBLIC', 'anon', 'authenticated'];

/** Other functions run with their caller's rights, so they open nothing. */
const READ_GRANTS = `
  WITH tables AS (
    SELECT oid FROM pg_class WHERE relname = ANY($1) AND relnamespace = quote_ident(current_schema())::regnamespace
  ), objects AS (
    SELECT 'TABLE ' || oid::regclass AS object, relowner AS owner, relacl AS acl FROM pg_class
    WHERE oid IN (TABLE tables)
      OR (relkind = 'S' AND oid IN (SELECT objid FROM pg_depend WHERE refobjid IN (TABLE tables)))
    UNION ALL
    SELECT 'FUNCTION ' || oid::regprocedure, proowner, coalesce(proacl, acldefault('f', proowner)) FROM pg_proc
    WHERE prosecdef AND proname = ANY($2) AND pronamespace = quote_ident(current_schema())::regnamespace
  )
  SELECT DISTINCT object, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END AS role,
    grantor = owner AND pg_has_role(owner, 'USAGE') AS revocable
  FROM objects, aclexplode(acl) WHERE grantee <> owner ORDER BY role, object`;

export interface TableAccess {
  /** The roles that have just lost their rights on the service's tables. */
  revoked: string[];
  /** The roles that still have some, apart from the owner. */
  kept: string[];
}

/** Default privileges hand out each new table as it is made. This takes back what was given to the public. */
export async function revokePublicAccess(runner: QueryRunner): Promise<TableAccess> {
  const migrations = sqlMigrationsOf(runner.dataSource);
  const dropped = migrations.flatMap(({ droppedTables }) => droppedTables);
  const tables = migrations.flatMap(({ createdTables }) => createdTables).filter((name) => !dropped.includes(name));
  const names = [['migrations', ...tables], migrations.flatMap(({ createdFunctions }) => createdFunctions)];
  const readGrants = (): Promise<{ object: string; role: string; revocable: boolean }[]> =>
    runner.manager.query(READ_GRANTS, names);
  const rolesOf = (grants: { role: string }[]): string[] => [...new Set(grants.map(({ role }) => role))];

  const open = (await readGrants()).filter(({ role, revocable }) => revocable && PUBLIC_ROLES.includes(role));
  if (open.length > 0) {
    await runner.query(open.map(({ object, role }) => `REVOKE ALL ON ${object} FROM ${role} CASCADE`).join(';'));
  }
  return { revoked: rolesOf(open), kept: rolesOf(await readGrants()) };
}
