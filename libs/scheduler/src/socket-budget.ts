import { Injectable } from '@nestjs/common';
import { Log, Settings } from '#platform';
import { USUAL_MAX_IDLE } from '#sender';

/**
 * Fits sending into the process's limit on open files: at most half for requests in flight, and a quarter for idle
 * connections. The rest is left for the database, Kafka and the API's callers.
 */
@Injectable()
export class SocketBudget {
  readonly inFlight: number;
  readonly idle: number;

  constructor({ dispatchConcurrency }: Settings, log: Log) {
    const limit = openFileLimit();
    this.inFlight = Math.min(dispatchConcurrency, Math.floor(limit / 2));
    this.idle = Math.min(USUAL_MAX_IDLE, Math.floor(limit / 4));
    if (this.inFlight === dispatchConcurrency) return;
    log.warn(
      { open_file_limit: limit, in_flight: this.inFlight },
      `fewer requests than DISPATCH_CONCURRENCY fit the limit on open files. Raise "ulimit -n" to ${dispatchConcurrency * 2}`,
    );
  }
}

/** Node gives the limit only in its diagnostic report, and not on Windows. */
function openFileLimit(): number {
  // Otherwise the report looks up the name of every open socket's address, and blocks meanwhile.
  Object.assign(process.report, { excludeNetwork: true });
  const { userLimits } = process.report.getReport() as { userLimits?: { open_files?: { soft: number | 'unlimited' } } };
  const soft = userLimits?.open_files?.soft;
  return typeof soft === 'number' ? soft : Infinity;
}
