import { deliveryStateJson, readLine, readLines, replay, upTo } from '#audit/pure';
import type { AuditEvent } from '#client/rest';
import { connect, type ConnectionOptions } from '../connection.js';
import { Failure } from '../failure.js';
import { note, print, printableJson } from '../terminal.js';
import { exportFile } from './files.js';
import { timeline } from './timeline.js';

export interface ReplayOptions extends ConnectionOptions {
  asOf?: Date;
  file?: string[];
  json?: boolean;
}

export async function replayDelivery(id: string, options: ReplayOptions): Promise<void> {
  const all = options.file
    ? await eventsInFiles(id, options.file)
    : (await connect(options).getDeliveryHistory(id)).events;
  const events = upTo(all, { asOf: options.asOf });
  const steps = replay(events);
  const last = steps.at(-1);
  if (!last) throw new Failure(`${id} did not begin until ${all[0]?.occurred_at}.`);
  await print(
    options.json
      ? printableJson({ state: deliveryStateJson(last.after), events }, 2)
      : timeline(steps, last.after, options.asOf),
  );
  if (options.file) note('This is what the export says. `audit verify` checks that the export is genuine.');
}

async function eventsInFiles(id: string, paths: readonly string[]): Promise<AuditEvent[]> {
  const mark = `,"stream":${JSON.stringify(id)},`;
  const events: AuditEvent[] = [];
  for (const path of paths) {
    for await (const { lines } of readLines(exportFile(path).open())) {
      const found = lines.filter((line) => line.includes(mark) && readLine(line)?.kind === 'event');
      events.push(...found.map((line) => JSON.parse(line) as AuditEvent).filter(({ stream }) => stream === id));
    }
  }
  if (events.length === 0) throw new Failure(`There is no event of ${id} in ${paths.join(', ')}.`);
  const gap = events.findIndex(({ version }, i) => version !== i + 1);
  if (gap === -1) return events;
  throw new Failure(
    `The export lacks event ${gap + 1} of ${id}. If it goes on from others, give each with --file, in order.`,
  );
}
