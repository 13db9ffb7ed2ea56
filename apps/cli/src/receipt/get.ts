import { partialReceiptWarning } from '#client/rest';
import { connect, type ConnectionOptions } from '../connection.js';
import { accountOfDelivery } from '../find-account.js';
import { note, print, printableJson } from '../terminal.js';

interface GetOptions extends ConnectionOptions {
  account?: string;
  witnessed?: true;
}

export async function getReceipt(id: string, options: GetOptions): Promise<void> {
  const client = connect(options);
  const account = await accountOfDelivery(client, options.account, id);
  const receipt = await client.getReceipt(account, id, { witnessed: options.witnessed });
  await print(printableJson(receipt, 2));
  const warning = partialReceiptWarning(receipt);
  if (warning) note(`warning: ${warning}`);
}
