import type { EventType } from '#accounts/pure';

/** The `data` of a test send: shaped like a real one, with ids that cannot be taken for real. */
export function sampleData(event: EventType, suffix: string): { job_id?: string; batch_id?: string } {
  const job = { job_id: `job_test_${suffix}` };
  const batch = { batch_id: `batch_test_${suffix}` };
  const converted = {
    status: 'completed',
    download_url: `https://api.pdfrelay.com/v1/jobs/${job.job_id}/download`,
    pages: 3,
    size_bytes: 45_678,
    conversion_ms: 1250,
  };
  const samples = {
    'job.completed': { ...job, ...converted, test: true },
    'job.failed': { ...job, status: 'failed', error: 'This is a test: no conversion failed.', test: true },
    'batch.completed': {
      ...batch,
      status: 'completed',
      total_items: 3,
      completed_items: 2,
      failed_items: 1,
      test: true,
    },
    'batch.item.completed': { ...batch, ...job, ...converted, test: true },
  };
  return samples[event];
}
