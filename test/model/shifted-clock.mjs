// Preloaded into the server, whose clock then runs ahead by the milliseconds in a file. SIGUSR2 has it read the file again.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import process from 'node:process';
import { pathToFileURL } from 'node:url';

const { Clock } = await import(pathToFileURL(createRequire(process.argv[1]).resolve('#platform')).href);

let aheadMs = 0;
Clock.prototype.now = () => new Date(Date.now() + aheadMs);

process.on('SIGUSR2', () => {
  aheadMs = Number(readFileSync(process.env.CLOCK_FILE, 'utf8'));
  process.stdout.write(`ahead by ${aheadMs} ms\n`);
});
