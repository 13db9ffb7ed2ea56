import { validateMessage } from '#messages/pure';
import { AddressPolicy, parseWebhookUrl } from '#sender';
import type { Verdict } from './report.js';
import type { ReadMessage } from './split-messages.js';

/** Which addresses are allowed is each server's own setting, so only what none of them could use is warned of. */
const ANY_ADDRESS = new AddressPolicy({ allowedNetworks: ['0.0.0.0/0', '::/0'], allowHttp: true });

/** The server's own validation, with no server. */
export function checkMessages(messages: ReadMessage[]): Verdict[] {
  return messages.map(({ value }) => {
    const result = validateMessage(value);
    if (!result.ok) return { status: 'rejected', errors: result.errors };
    const url = result.message.webhookUrl === null ? null : parseWebhookUrl(result.message.webhookUrl, ANY_ADDRESS);
    if (url === null || url.ok) return { status: 'valid' };
    return { status: 'valid', warning: `it would be skipped, because its webhook_url ${url.reason}` };
  });
}
