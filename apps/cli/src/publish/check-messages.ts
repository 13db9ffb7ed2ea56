import { Catalogue, isMisfit, type Definition, type MessageTypes } from '#event-types/pure';
import { readMessage, sizeErrors } from '#messages/pure';
import { AddressPolicy, parseWebhookUrl } from '#sender';
import { connect, secretOption, type ConnectionOptions } from '../connection.js';
import { publishableOf, readCatalogueFile } from '../event-types/catalogue-file.js';
import type { Verdict } from './report.js';
import type { ReadValue } from '../json-input/split-json.js';

/** Which addresses are allowed is each server's own setting, so only what none of them could use is warned of. */
const ANY_ADDRESS = new AddressPolicy({ allowedNetworks: ['0.0.0.0/0', '::/0'], allowHttp: true });

/** With no server to ask, the account is taken to be new. */
const UNREACHABLE_ACCOUNT = {
  field: 'account_id',
  message: 'must not be "." or ".." for a new account: no URL can reach it',
};

/** The event types of the file, or else of the server if there is a key, or else the built-in ones. */
export async function typesToCheckBy(options: ConnectionOptions & { catalogue?: string }): Promise<MessageTypes> {
  let types: readonly (Definition & { name: string })[] = [];
  if (options.catalogue !== undefined) types = await readCatalogueFile(options.catalogue);
  else if (secretOption(options.key, 'PDFRELAY_API_KEY'))
    types = publishableOf(await connect(options).listEventTypes());
  return new Catalogue(types.map((type) => ({ ...type, saves: 1 }))).withChecks();
}

/** The server's own validation, with nothing recorded. */
export function checkMessages(messages: ReadValue[], types: MessageTypes): Verdict[] {
  return messages.map(({ value, json }) => {
    const errors = sizeErrors(Buffer.byteLength(json));
    if (errors) return { status: 'rejected', errors };
    const result = readMessage(value, { receivedAt: new Date(), types }).validation;
    if (!result.ok) return { status: 'rejected', errors: result.errors };
    const { accountId, webhookUrl, warnings = [] } = result.message;
    const valid: Verdict = {
      status: warnings.some(isMisfit) ? 'misfit' : 'valid',
      ...(warnings.length > 0 && { warnings }),
    };
    if (accountId === '.' || accountId === '..') return { status: 'rejected', errors: [UNREACHABLE_ACCOUNT] };
    const url = webhookUrl === null ? null : parseWebhookUrl(webhookUrl, ANY_ADDRESS);
    if (url === null || url.ok) return valid;
    return { ...valid, warning: `it would be skipped, because its webhook_url ${url.reason}` };
  });
}
