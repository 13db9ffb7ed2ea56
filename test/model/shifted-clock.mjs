// Preloaded into the server, whose clock then follows the leap and the pace in a file. SIGUSR2 has it read the file again.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import process from 'node:process';
import { pathToFileURL } from 'node:url';

const { Clock } = await import(pathToFileURL(createRequire(process.argv[1]).resolve('#platform')).href);

const readLeap = () => JSON.parse(readFileSync(process.env.CLOCK_FILE, 'utf8'));
let leap = readLeap();

Clock.prototype.now = () => {
  const { at, to, fullSpeedMs, slowness } = leap;
  const passed = Date.now() - at;
  return new Date(to + Math.min(passed, fullSpeedMs + (passed - fullSpeedMs) / slowness));
};

process.on('SIGUSR2', () => {
  leap = readLeap();
  process.stdout.write(`leapt to ${leap.to}\n`);
});
