import { readMessage, sizeErrors } from '#messages/pure';
import { AddressPolicy, parseWebhookUrl } from '#sender';
import type { Verdict } from './report.js';
import type { ReadValue } from '../json-input/split-json.js';

/** Which addresses are allowed is each server's own setting, so only what none of them could use is warned of. */
const ANY_ADDRESS = new AddressPolicy({ allowedNetworks: ['0.0.0.0/0', '::/0'], allowHttp: true });

/** With no server to ask, the account is taken to be new. */
const UNREACHABLE_ACCOUNT = {
  field: 'account_id',
  message: 'must not be "." or ".." for a new account: no URL can reach it',
};

/** The server's own validation, with no server. */
export function checkMessages(messages: ReadValue[]): Verdict[] {
  return messages.map(({ value, json }) => {
    const errors = sizeErrors(Buffer.byteLength(json));
    if (errors) return { status: 'rejected', errors };
    const result = readMessage(value).validation;
    if (!result.ok) return { status: 'rejected', errors: result.errors };
    const { accountId, webhookUrl, warnings = [] } = result.message;
    const valid: Verdict = { status: 'valid', ...(warnings.length > 0 && { warnings }) };
    if (accountId === '.' || accountId === '..') return { status: 'rejected', errors: [UNREACHABLE_ACCOUNT] };
    const url = webhookUrl === null ? null : parseWebhookUrl(webhookUrl, ANY_ADDRESS);
    if (url === null || url.ok) return valid;
    return { ...valid, warning: `it would be skipped, because its webhook_url ${url.reason}` };
  });
}
