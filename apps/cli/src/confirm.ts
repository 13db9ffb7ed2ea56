import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { Failure, UsageFailure } from './failure.js';
import { printable } from './terminal.js';

export interface ConfirmOptions {
  yes?: true;
}

export function withYes(command: Command): Command {
  return command.option('-y, --yes', 'do not ask first; needed when there is no terminal');
}

/** Call it before what cannot be undone. It throws unless the user agrees to `consequence`, a whole sentence. */
export async function confirm({ yes }: ConfirmOptions, consequence: string): Promise<void> {
  if (yes) return;
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    throw new UsageFailure(`${consequence} There is no terminal to ask in, so pass --yes to go ahead.`);
  }
  const answer = await ask(`${printable(consequence)}\nGo ahead? [y/N] `);
  if (!/^y(es)?$/i.test(answer.trim())) throw new Failure('Stopped, with nothing changed.');
}

/** Ctrl-C and Ctrl-D give an empty answer. */
function ask(question: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((resolve) => {
    terminal.once('close', () => resolve(''));
    terminal.question(question, (answer) => {
      resolve(answer);
      terminal.close();
    });
  });
}
