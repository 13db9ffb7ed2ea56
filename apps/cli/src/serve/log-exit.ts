import type { Log } from '#platform';

/** These end a Node process without a word, unless it listens for them. */
const FATAL_SIGNALS: NodeJS.Signals[] = ['SIGHUP', 'SIGQUIT', 'SIGUSR2', 'SIGALRM', 'SIGXCPU'];

/**
 * Makes the last line of the log say why the process ended. Only SIGKILL, which is also how the kernel ends a process
 * when memory runs out, and a crash of Node itself leave no such line.
 */
export function logExit(log: Log, stopped: AbortSignal): void {
  let failure: { reason: string; err?: unknown } | undefined;

  // Node's own report would print every field of the error, and those of a database error may hold secrets.
  process.on('uncaughtException', (err, origin) => {
    failure = { reason: origin === 'unhandledRejection' ? 'unhandled rejection' : 'uncaught exception', err };
    process.exit(1);
  });

  for (const signal of FATAL_SIGNALS.filter((each) => process.listenerCount(each) === 0)) {
    process.once(signal, () => {
      log.error({ reason: signal }, 'exiting');
      log.flush();
      process.kill(process.pid, signal);
    });
  }

  stopped.addEventListener('abort', () => log.info({ reason: String(stopped.reason) }, 'stopping'));

  process.on('exit', (code) => {
    if (failure) log.error({ ...failure, code }, 'exiting');
    // Whatever else fails has given its cause on standard error.
    else if (code === 0) log.info({ reason: String(stopped.reason), code }, 'exiting');
    log.flush();
  });
}
