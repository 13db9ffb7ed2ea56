import { once } from 'node:events';
import { note } from './terminal.js';

/**
 * Aborted by the first SIGINT, SIGTERM or one of `others`, with its name as the reason. A later one ends the process at
 * once, but not one that comes within a second: under npm, a single Ctrl-C arrives twice, from the terminal and from npm.
 */
export function stopSignal(...others: NodeJS.Signals[]): AbortSignal {
  const controller = new AbortController();
  let firstAt: number | undefined;
  const onSignal = (signal: NodeJS.Signals): void => {
    if (firstAt === undefined && process.stderr.isTTY) note('\nStopping. Ctrl-C again stops without waiting.');
    firstAt ??= performance.now();
    controller.abort(signal);
    if (performance.now() - firstAt < 1000) return;
    note('Stopped without waiting for work in progress.');
    process.exit(1);
  };
  for (const signal of ['SIGINT', 'SIGTERM', ...others]) process.on(signal, onSignal);
  return controller.signal;
}

export async function untilAborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, 'abort');
}
