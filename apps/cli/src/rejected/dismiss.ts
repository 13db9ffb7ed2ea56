import type { Client } from '#client/rest';
import { confirm, type ConfirmOptions } from '../confirm.js';
import { connect } from '../connection.js';
import { forEachId } from '../each-id.js';
import { printResult } from '../options.js';
import { counted } from '../terminal.js';
import { checkSelection, filterOf, type SelectionOptions } from './selection.js';

type DismissOptions = SelectionOptions & ConfirmOptions;

export async function dismiss(ids: string[], options: DismissOptions): Promise<void> {
  checkSelection(ids, options);
  const client = connect(options);
  const count = options.all ? await dismissMatching(client, options) : await dismissEach(client, ids, options);
  const verb = options.dryRun ? 'Would dismiss' : 'Dismissed';
  await printResult(options, { count }, `${verb} ${counted(count, 'record')}.`);
}

async function dismissEach(client: Client, ids: string[], options: DismissOptions): Promise<number> {
  await confirm(options, consequence(new Set(ids).size));
  return (await forEachId(ids, (id) => client.dismissRejectedMessage(id))).length;
}

async function dismissMatching(client: Client, options: DismissOptions): Promise<number> {
  const filter = filterOf(options);
  if (!options.dryRun && !options.yes) {
    const [newest] = (await client.listRejectedMessages({ ...filter, status: 'open', raw: false, limit: 1 })).data;
    if (!newest) return 0;
    // Records that arrive while the question waits are not among those agreed to.
    filter.until = new Date(Date.parse(newest.created_at) + 1).toISOString();
    await confirm(options, consequence((await client.dismissRejectedMessages({ ...filter, dry_run: true })).count));
  }
  return (await client.dismissRejectedMessages({ ...filter, dry_run: options.dryRun })).count;
}

function consequence(count: number): string {
  return `This dismisses ${counted(count, 'record')}, which can then no longer be redriven.`;
}
