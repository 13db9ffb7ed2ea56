import { Option, type Command } from 'commander';
import { integer } from '../arguments.js';
import type { DemoOptions } from './run-demo.js';

export function addDemoCommand(program: Command): void {
  program
    .command('demo')
    .description('run a throwaway server, with receivers and traffic to watch in the dashboard')
    .addOption(
      new Option('-p, --port <port>', "the server's port; 3000 if that is free")
        .argParser(integer(0, 65535))
        .env('PORT'),
    )
    .option('--rate <jobs>', 'jobs a second, on average', integer(1, 500), 3)
    .option('--duration <seconds>', 'stop after this long, instead of at Ctrl-C', integer(1, 86_400))
    .option('--retry-schedule <delays>', 'the delays between attempts', '1s,2s,4s,8s,15s')
    .action(async (options: DemoOptions) => (await import('./run-demo.js')).runDemo(options));
}
