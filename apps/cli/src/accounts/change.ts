import type { AccountChanges, SavedAccount } from '#client/rest';
import { confirm, type ConfirmOptions } from '../confirm.js';
import { connect } from '../connection.js';
import { UsageFailure } from '../failure.js';
import { printResult, type SharedOptions } from '../options.js';
import { describePause, type PauseOptions } from '../pause.js';
import { note, printable } from '../terminal.js';
import { describeAccount } from './read.js';

interface FieldOptions extends SharedOptions {
  name?: string;
  alertEmails?: string;
  payloadRetention?: string;
  publicKeySignatures?: boolean;
}

export async function createAccount(id: string, options: FieldOptions): Promise<void> {
  const account = await connect(options).createAccount(id, changesOf(options));
  await printSaved(account, options);
}

export async function updateAccount(id: string, options: FieldOptions & ConfirmOptions): Promise<void> {
  const changes = changesOf(options);
  const retention = changes.payload_retention;
  if (Object.values(changes).every((value) => value === undefined)) {
    throw new UsageFailure(
      'Give --name, --alert-emails or --payload-retention, or turn --public-key-signatures on or off.',
    );
  }

  const client = connect(options);
  // Reading first keeps a mistyped id from creating an account.
  const before = await client.getAccount(id);
  if (retention !== undefined && retention !== 'keep' && retention !== before.payload_retention) {
    const limit = retention ?? "the installation's retention, if it has one,";
    await confirm(options, `Payloads of ${id} that are older than ${limit} will be erased for good.`);
  }
  const account = await client.putAccount(id, changes);
  await printSaved(account, options);
}

export async function pauseAccount(id: string, options: SharedOptions & PauseOptions): Promise<void> {
  const account = await connect(options).pauseAccount(id, { until: options.until });
  await printResult(options, account, printable(`${id} is ${describePause(account) ?? 'not paused'}.`));
}

export async function resumeAccount(id: string, options: SharedOptions): Promise<void> {
  const account = await connect(options).resumeAccount(id);
  await printResult(options, account, printable(`Resumed ${id}.`));
}

export async function closeAccount(id: string, options: SharedOptions & ConfirmOptions): Promise<void> {
  const client = connect(options);
  const { name, closed_at, names_in_history } = await client.getAccount(id);
  const staying = names_in_history ? ' Its older events hold names of it, its keys or its links, which stay.' : '';
  if (closed_at === null) {
    await confirm(
      options,
      `Closing ${name ? `${id} (${name})` : id} cancels what is due, stops its keys, and erases its payloads, URLs, ` +
        `headers, secrets and saved names.${staying} It cannot be undone.`,
    );
  }
  await client.closeAccount(id);
  const account = await client.getAccount(id);
  const erasure = account.erased_at
    ? 'and its data is erased'
    : 'and its data is being erased: "accounts show" says when that is done';
  await printResult(options, account, printable(`${id} is closed, ${erasure}.${staying}`));
}

/** Warnings here are only about the retention: these commands send no secret. */
async function printSaved(account: SavedAccount, options: SharedOptions): Promise<void> {
  await printResult(options, account, describeAccount(account));
  for (const { field, message } of account.warnings ?? []) note(printable(`warning: ${field}: ${message}`));
}

function changesOf({ name, alertEmails, payloadRetention, publicKeySignatures }: FieldOptions): AccountChanges {
  return {
    alert_emails: alertEmails?.split(/[\s,;]+/).filter(Boolean),
    name: name === '' ? null : name,
    payload_retention: payloadRetention === 'default' ? null : payloadRetention,
    public_key_signatures: publicKeySignatures,
  };
}
