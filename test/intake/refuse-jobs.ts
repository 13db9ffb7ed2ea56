import type { Server } from '../harness/index.js';

/**
 * Makes Postgres refuse the messages of jobs whose id begins with `refused`, until the function returned is called.
 * That gives records which are rejected now and valid later, as they are.
 */
export async function refuseJobs(server: Server): Promise<() => Promise<unknown>> {
  await server.query(`
    CREATE FUNCTION refuse_job() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE data_exception; END $$`);
  await server.query(`
    CREATE TRIGGER refuse_job BEFORE INSERT ON messages FOR EACH ROW WHEN (new.job_id LIKE 'refused%')
    EXECUTE FUNCTION refuse_job()`);
  return () => server.query('DROP FUNCTION refuse_job CASCADE');
}
