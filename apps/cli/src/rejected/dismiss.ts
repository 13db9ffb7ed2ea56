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
  const { count, as_of } = await client.dismissRejectedMessages({ ...filter, dry_run: true });
  if (options.dryRun || count === 0) return count;
  await confirm(options, consequence(count));
  return (await client.dismissRejectedMessages({ ...filter, as_of })).count;
}

function consequence(count: number): string {
  return `This dismisses ${counted(count, 'record')}, which can then no longer be redriven.`;
}
