import type { Definition, JsonObject } from './event-type.js';

/** The `data` of a test send: the type's example, marked, and with ids that cannot be taken for real. */
export function sampleData({ example }: Pick<Definition, 'example'>, suffix: string): JsonObject {
  const { job_id, batch_id, download_url } = example;
  const testJob = `job_test_${suffix}`;
  return {
    ...example,
    ...(typeof batch_id === 'string' && { batch_id: `batch_test_${suffix}` }),
    ...(typeof job_id === 'string' && { job_id: testJob }),
    ...(typeof job_id === 'string' &&
      typeof download_url === 'string' && { download_url: download_url.replace(`/${job_id}/`, `/${testJob}/`) }),
    test: true,
  };
}
