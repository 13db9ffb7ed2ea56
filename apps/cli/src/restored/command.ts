import type { Command } from 'commander';

const HOW = `
Run it after a restore, before the service starts, and as soon as possible after a failover. It needs the settings of
"serve". Give it the log of every process since the time that the database went back to. Logs may overlap, be gzipped,
and be wrapped by docker, kubectl, journald or a collector. It is safe to run twice.`;

export function addRestoredCommand(program: Command): void {
  program
    .command('restored')
    .description('after a restore or a failover: record it, and repeat the withdrawals that it undid')
    .argument('[log...]', 'log files of the service; - is standard input')
    .option('--dry-run', 'say what it would do, and change nothing')
    .addHelpText('after', HOW)
    .action(async (paths: string[], { dryRun = false }: { dryRun?: boolean }) =>
      (await import('./restored.js')).restored(paths, dryRun),
    );
}
