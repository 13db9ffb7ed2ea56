import { Option, type Command } from 'commander';
import { integer } from './arguments.js';
import { table, type Cell } from './table.js';
import { note, print, printableJson } from './terminal.js';

export const PAGE_SIZE = 1000;

export interface ListOptions {
  limit: number;
  all?: true;
  json?: true;
}

export interface Layout<Item> {
  headings: string[];
  row(item: Item): Cell[];
  /** What to say of an empty list. */
  none: string;
}

export function withLimit(command: Command, byDefault = 50): Command {
  return command
    .option('-n, --limit <count>', 'at most this many', integer(1), byDefault)
    .addOption(new Option('--all', 'no limit').conflicts('limit'));
}

/** One more than will be shown, which tells whether there are more. */
export function pageSize({ limit, all }: ListOptions): number {
  return all ? PAGE_SIZE : Math.min(limit + 1, PAGE_SIZE);
}

/** Prints items as they arrive, as a table or a JSON array, and gives their number. */
export async function printList<Item>(
  items: AsyncIterable<Item>,
  layout: Layout<Item>,
  options: ListOptions,
): Promise<number> {
  const limit = options.all ? Infinity : options.limit;
  const output = options.json ? jsonArray<Item>() : tableInPages(layout);
  let count = 0;
  let hasMore = false;
  for await (const item of items) {
    hasMore = count === limit;
    if (hasMore) break;
    await output.add(item);
    count++;
  }
  await output.end();

  if (hasMore) note(`These are the first ${count}. For more, use --limit or --all.`);
  if (count === 0) note(layout.none);
  return count;
}

interface Output<Item> {
  add(item: Item): Promise<void>;
  end(): Promise<void>;
}

function jsonArray<Item>(): Output<Item> {
  let held: string | null = null;
  return {
    async add(item) {
      await print(held === null ? '[' : `  ${held},`);
      held = printableJson(item);
    },
    end: () => print(held === null ? '[]' : `  ${held}\n]`),
  };
}

/** Columns are aligned within each page, so that a list of any length needs little memory. */
function tableInPages<Item>(layout: Layout<Item>): Output<Item> {
  const rows: Cell[][] = [];
  let headings: string[] | null = layout.headings;
  async function flush(): Promise<void> {
    if (rows.length > 0) await print(table(headings, rows.splice(0)));
    headings = null;
  }
  return {
    async add(item) {
      if (rows.push(layout.row(item)) === PAGE_SIZE) await flush();
    },
    end: flush,
  };
}
