import type { LoggerService, NestApplicationOptions } from '@nestjs/common';
import type { Log } from '#platform';

/** Nest's own lines join ours. A failed start is thrown to the caller, who reports it once. */
export function nestOptions(log: Log): NestApplicationOptions {
  const logger: LoggerService = {
    log: (message) => log.debug({}, String(message)),
    warn: (message) => log.warn({}, String(message)),
    error: (message, detail) => log.error({ err: detail as unknown }, String(message)),
  };
  return { logger, abortOnError: false };
}
