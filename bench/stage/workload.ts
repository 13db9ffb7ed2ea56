import { createHash } from 'node:crypto';

export interface BenchMessage {
  event: 'job.completed';
  account_id: string;
  timestamp: string;
  data: { job_id: string } & Record<string, unknown>;
}

export function accountsNamed(prefix: string, count: number): string[] {
  return Array.from({ length: count }, (_, i) => `${prefix}_${i}`);
}

export function secretOf(account: string): string {
  return `whsec_${createHash('sha256').update(account).digest('base64')}`;
}

/** Job ids are as scattered as real ones, which is the hard case for an index. */
export function message(account: string, run: string, n: number): BenchMessage {
  const job_id = `job_${createHash('md5').update(`${run} ${n}`).digest('hex').slice(0, 16)}`;
  const download_url = `https://api.pdfrelay.com/v1/jobs/${job_id}/download`;
  const data = { job_id, status: 'completed', download_url, pages: 3, size_bytes: 45_678, conversion_ms: 1250 };
  return { event: 'job.completed', account_id: account, timestamp: '2025-01-15T10:30:02Z', data };
}

/** `count` messages, dealt round the accounts, in arrays of 1,000. */
export function* batches(accounts: string[], run: string, count: number): Generator<BenchMessage[]> {
  for (let start = 0; start < count; start += 1000) {
    const length = Math.min(1000, count - start);
    yield Array.from({ length }, (_, i) => message(accounts[(start + i) % accounts.length] ?? '', run, start + i));
  }
}

/** Milliseconds on a clock that all processes of the machine share. */
export function now(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? NaN;
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

/** Works through `items` with so many under way at once. */
export async function inParallel<T>(
  items: Iterable<T>,
  width: number,
  work: (item: T) => Promise<unknown>,
): Promise<void> {
  const iterator = items[Symbol.iterator]();
  const worker = async (): Promise<void> => {
    for (let next = iterator.next(); !next.done; next = iterator.next()) await work(next.value);
  };
  await Promise.all(Array.from({ length: width }, worker));
}
