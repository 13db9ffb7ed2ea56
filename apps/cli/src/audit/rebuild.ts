import { Failure } from '../failure.js';
import { Progress } from '../progress.js';
import { counted, print, printable } from '../terminal.js';
import { withDatabase } from './database.js';
import { listed } from './verify.js';

export async function rebuild(): Promise<void> {
  const { Rebuild } = await import('#audit');
  const progress = new Progress();
  const command = new Rebuild((step, events) =>
    progress.update(`Rebuilding ${step}: ${counted(events, 'event')} folded`),
  );
  const { events, repaired, unreadable } = await withDatabase(({ commands }) => commands.execute(command)).finally(() =>
    progress.clear(),
  );
  const outcome =
    repaired.count === 0 ? 'Every row was right already.' : `${counted(repaired.count, 'row')} had to be put right.`;
  await print(`Rebuilt the read model and the queue from ${counted(events, 'event')}. ${outcome}`);
  if (unreadable.count === 0) return;
  await print(listed(unreadable).map(printable).join('\n'));
  throw new Failure(
    `The rows of ${counted(unreadable.count, 'damaged stream')} were left as they were. Run \`audit verify\`.`,
  );
}
