import { setTimeout as sleep } from 'node:timers/promises';
import type { Client, FeedMessage } from '#client/rest';
import { VERSION } from '#platform/pure';
import { AddressPolicy, parseWebhookUrl, Sender, Signer, Target, type Attempt, type AttemptResult } from '#sender';
import type { ConnectionOptions } from '../connection.js';
import { UsageFailure } from '../failure.js';
import { stopSignal } from '../stop-signal.js';
import { note, print, printable, printableJson, styled } from '../terminal.js';
import { connectToFollow, followFeed, throughOutages, type FeedStart } from './follow-feed.js';
import { allowForNewAccount } from './new-account.js';

export interface Forwarding {
  account: string;
  url: string;
  /** Signs in place of the account's secret. */
  secret?: string;
  fromStart?: true;
  json?: true;
}

/** The developer chose the URL, on their own machine, so no address is refused. */
const ANY_ADDRESS = new AddressPolicy({ allowedNetworks: ['0.0.0.0/0', '::/0'], allowHttp: true });
const TIMEOUT_MS = 30_000;
const PAUSE_MS = 1000;

function targetOf(text: string): Target {
  const parsed = parseWebhookUrl(text.includes('://') ? text : `http://${text}`, ANY_ADDRESS);
  if (parsed.ok) return new Target(parsed.url.href);
  throw new UsageFailure('--forward must be a URL such as http://localhost:8080/webhooks.');
}

/** The cursor to follow from. Reading it also shows at once whether the server and the key work. */
async function findStart(client: Client, { account, fromStart }: Forwarding): Promise<FeedStart> {
  try {
    const { next_cursor } = await client.readFeed(account, { after: 'now' });
    return { after: fromStart ? undefined : next_cursor, accountExists: true };
  } catch (error) {
    await allowForNewAccount(client, account, error);
    return { after: undefined, accountExists: false };
  }
}

async function signerOf(client: Client, { account, secret }: Forwarding): Promise<Signer> {
  if (secret) return new Signer(secret, null);
  const saved = await client.getSecret(account);
  return new Signer(saved.secret, saved.previous_secret);
}

/** While nothing listens at the URL, as when the application restarts, the message waits. */
async function post(
  sender: Sender,
  to: Pick<Attempt, 'target' | 'signer' | 'accountId'>,
  message: FeedMessage,
  stop: AbortSignal,
): Promise<AttemptResult> {
  const { id, event, timestamp, data } = message;
  // A webhook's body is a fixed point of parse and stringify, so these are the bytes that a delivery would carry.
  const body = Buffer.from(JSON.stringify({ event, timestamp, data }));
  const attempt = {
    ...to,
    deliveryId: id,
    messageId: id,
    dedupKey: id,
    event,
    body,
    number: 1,
    newConnection: true,
  };
  for (let refusals = 0; ; refusals++) {
    const result = await sender.send({ ...attempt, at: new Date() });
    if (result.error !== 'connection_refused') return result;
    if (refusals === 0) note(`Nothing listens at ${to.target.url.origin}. Messages wait until something does.`);
    await sleep(PAUSE_MS, undefined, { signal: stop });
  }
}

/** `result` is null for a message that was erased, and so not sent. */
function report({ id, event }: FeedMessage, result: AttemptResult | null, { json }: Forwarding): Promise<void> {
  const forwarded_at = new Date().toISOString();
  const answered = result?.statusCode ?? null;
  const error = result ? result.errorMessage : 'Not sent: its payload is erased.';
  if (json) return print(printableJson({ forwarded_at, message_id: id, event, answered, error }));
  const outcome = styled(error ? 'red' : 'green', answered ? `answered ${answered}` : printable(error ?? ''));
  return print([styled('dim', forwarded_at), styled('bold', printable(event)), printable(id), outcome].join('  '));
}

/** Follows the account's feed until Ctrl-C, and POSTs each message in turn. */
export async function forward(connection: ConnectionOptions, options: Forwarding): Promise<void> {
  const client = connectToFollow(connection);
  const target = targetOf(options.url);
  const start = await findStart(client, options);
  // A key that may not read the secret fails now, and not at the first message.
  if (start.accountExists) await signerOf(client, options);
  const sender = new Sender({ policy: ANY_ADDRESS, timeoutMs: TIMEOUT_MS, userAgent: `pdfRelay-Webhooks/${VERSION}` });
  const stop = stopSignal();
  stop.addEventListener('abort', () => void sender.close());
  note(printable(`Forwarding the messages of ${options.account} to ${target.url.masked} (Ctrl-C stops)`));
  try {
    for await (const messages of followFeed(client, options.account, start, stop)) {
      // Read for each page, since the secret may have been rotated.
      const signer = await throughOutages(client, stop, (it) => signerOf(it, options));
      const to = { target, signer, accountId: options.account };
      for (const message of messages) {
        const result = message.data === null ? null : await post(sender, to, message, stop);
        await report(message, result, options);
        stop.throwIfAborted();
      }
    }
  } catch (error) {
    if (!stop.aborted) throw error;
  } finally {
    await sender.close();
  }
}
