// Preloaded into the server, whose clock then follows the leap and the pace in a file. SIGUSR2 has it read the file again.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { performance } from 'node:perf_hooks';
import process from 'node:process';
import { pathToFileURL } from 'node:url';
import { getEnvironmentData, isMainThread, setEnvironmentData } from 'node:worker_threads';

const readLeap = () => JSON.parse(readFileSync(process.env.CLOCK_FILE, 'utf8'));
let leap = readLeap();

// An attempt begins on the main thread and ends on a sending thread, which no signal reaches, so they share these.
const [LEAPT_AT, EARLIER_LAG_MS] = [0, 1];
const shared = new Float64Array(getEnvironmentData('pace') ?? new SharedArrayBuffer(16));

/** What the slower pace has cost since the leap, at a real time. */
const lagAt = (time) => Math.max(0, time - shared[LEAPT_AT] - leap.fullSpeedMs) * (1 - 1 / leap.slowness);

// A retry is due from an attempt's start plus its duration, so durations must keep the same pace. They never leap.
const realNow = performance.now.bind(performance);
performance.now = () => {
  const ms = realNow();
  return ms - shared[EARLIER_LAG_MS] - lagAt(performance.timeOrigin + ms);
};

if (isMainThread) {
  shared[LEAPT_AT] = leap.at;
  setEnvironmentData('pace', shared.buffer);

  const { Clock } = await import(pathToFileURL(createRequire(process.argv[1]).resolve('#platform')).href);
  Clock.prototype.now = () => {
    const time = Date.now();
    return new Date(leap.to + time - leap.at - lagAt(time));
  };

  process.on('SIGUSR2', () => {
    leap = readLeap();
    shared.set([leap.at, shared[EARLIER_LAG_MS] + lagAt(performance.timeOrigin + realNow())]);
    process.stdout.write(`leapt to ${leap.to}\n`);
  });
}
