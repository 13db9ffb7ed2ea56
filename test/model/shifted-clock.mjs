// Preloaded into the server, whose clock then follows the leap and the pace in a file. SIGUSR2 has it read the file again.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { performance } from 'node:perf_hooks';
import process from 'node:process';
import { pathToFileURL } from 'node:url';

const { Clock } = await import(pathToFileURL(createRequire(process.argv[1]).resolve('#platform')).href);

const readLeap = () => JSON.parse(readFileSync(process.env.CLOCK_FILE, 'utf8'));
let leap = readLeap();

/** What the slower pace has cost since the leap, at a real time. */
const lagAt = (time) => Math.max(0, time - leap.at - leap.fullSpeedMs) * (1 - 1 / leap.slowness);

Clock.prototype.now = () => {
  const time = Date.now();
  return new Date(leap.to + time - leap.at - lagAt(time));
};

// A retry is due from an attempt's start plus its duration, so durations must keep the same pace. They never leap.
const realNow = performance.now.bind(performance);
let earlierLagMs = 0;
performance.now = () => {
  const ms = realNow();
  return ms - earlierLagMs - lagAt(performance.timeOrigin + ms);
};

process.on('SIGUSR2', () => {
  earlierLagMs += lagAt(performance.timeOrigin + realNow());
  leap = readLeap();
  process.stdout.write(`leapt to ${leap.to}\n`);
});
