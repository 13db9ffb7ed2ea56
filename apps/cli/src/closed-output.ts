import { systemCause } from './failure.js';
import { note } from './terminal.js';

let outputIsTheWork = true;

/** A reader that has seen enough, as in `… | head`, ends the command quietly. A full disk is a failure. */
export function watchOutput(): void {
  process.stderr.on('error', () => undefined);
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return outputIsTheWork ? process.exit() : undefined;
    note(`error: Cannot write to standard output: ${systemCause(error)}.`);
    process.exit(1);
  });
}

/** For a command that must finish what it began, whether or not anybody still reads its output. */
export function outliveReader(): void {
  outputIsTheWork = false;
}
