import { Logger, run } from 'graphile-worker';
import { expose } from '../stage/expose.js';
import { batches, inParallel, type BenchMessage } from '../stage/workload.js';
import { signAndPost } from './post.js';

const CONCURRENCY = Number(process.env.BENCH_BASELINE_CONCURRENCY ?? 100);

let prepared: BenchMessage[] = [];

const methods = {
  prepareBare(accounts: string[], name: string, count: number): void {
    prepared = [...batches(accounts, name, count)].flat();
  },

  runBare(origin: string): Promise<void> {
    return inParallel(prepared, CONCURRENCY, (message) => signAndPost(origin, message));
  },

  /** With the batching options that graphile-worker's performance page uses. */
  async startJobQueue(connectionString: string, origin: string): Promise<void> {
    await run({
      taskList: { deliver: (payload) => signAndPost(origin, payload as BenchMessage) },
      logger: new Logger(() => () => undefined),
      preset: {
        worker: {
          connectionString,
          concurrentJobs: CONCURRENCY,
          maxPoolSize: 25,
          localQueue: { size: 500 },
          completeJobBatchDelay: 0,
          failJobBatchDelay: 0,
        },
      },
    });
  },
};
export type BaselineMethods = typeof methods;
expose(methods);
