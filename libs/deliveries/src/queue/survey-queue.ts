import type { Database } from '#platform';

export interface QueueSurvey {
  ready: boolean;
  retriesDue: boolean;
  leasesExpired: boolean;
  draining: boolean;
}

/** What the sweep has to do, in the one statement that an idle process runs. */
export async function surveyQueue(database: Database): Promise<QueueSurvey | undefined> {
  const [survey] = await database.run<QueueSurvey>({
    name: 'survey-queue',
    text: `
      SELECT EXISTS (SELECT FROM queue WHERE state = 'ready') AS ready,
        (SELECT min(due_at) FROM queue WHERE state = 'waiting') <= now() IS TRUE AS "retriesDue",
        (SELECT min(due_at) FROM queue WHERE state = 'leased') <= now() IS TRUE AS "leasesExpired",
        EXISTS (SELECT FROM endpoints WHERE draining_since IS NOT NULL) AS draining`,
  });
  return survey;
}
