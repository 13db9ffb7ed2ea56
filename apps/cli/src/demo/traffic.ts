import { createHash } from 'node:crypto';
import type { NewMessage } from '#client/rest';
import { ACCOUNT } from './receivers.js';

const JOBS_PER_BATCH = 25;
const FAILURES = [
  { code: 'render_timeout', message: 'The page did not finish loading within 60 s.' },
  { code: 'source_unreachable', message: 'The source URL answered 404.' },
  { code: 'invalid_html', message: 'The document is empty.' },
];

/** Each call gives the messages of the next job. Now and then that is a whole batch, which the service completes. */
export function traffic(): () => NewMessage[] {
  let number = 0;
  return () => (++number % JOBS_PER_BATCH === 0 ? batch(number) : [job(number)]);
}

function job(number: number): NewMessage {
  const data = conversion(`${number}`);
  return { event: data.status === 'failed' ? 'job.failed' : 'job.completed', account_id: ACCOUNT, data };
}

function batch(number: number): NewMessage[] {
  const digest = digestOf(`batch ${number}`);
  const size = 3 + (digest.readUInt8(6) % 4);
  return Array.from({ length: size }, (_, item) => ({
    event: 'batch.item.completed',
    account_id: ACCOUNT,
    batch_size: size,
    data: { batch_id: `batch_${digest.toString('hex', 0, 6)}`, ...conversion(`${number}.${item}`) },
  }));
}

function conversion(seed: string): { job_id: string; status: string; [field: string]: unknown } {
  const digest = digestOf(seed);
  const job_id = `job_${digest.toString('hex', 0, 6)}`;
  const error = FAILURES[digest.readUInt8(6) % 24];
  if (error) return { job_id, status: 'failed', error };
  const pages = 1 + (digest.readUInt8(7) % 14);
  return {
    job_id,
    status: 'completed',
    download_url: `https://api.pdfrelay.com/v1/jobs/${job_id}/download`,
    pages,
    size_bytes: pages * 14_000 + digest.readUInt16BE(8),
    conversion_ms: 400 + pages * 90 + digest.readUInt8(10),
  };
}

/** Varied, and the same in every run. */
function digestOf(seed: string): Buffer {
  return createHash('sha256').update(seed).digest();
}
