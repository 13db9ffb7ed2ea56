import { describeRollback } from '#event-store/pure';
import type { LogFindings, LostValue, LostWithdrawal, Mending } from '#rollback';
import { counted } from '../terminal.js';

const VALUES: Record<LostValue['action'], string> = {
  secret_set: 'secret',
  url_set: 'URL',
  credentials_set: 'headers, certificate or keys',
};

export function describeLogs(files: LogFindings['files']): string[] {
  if (files.length === 0) {
    return ['No log was given, so no closing, erasure, revocation, deletion or disabling can be repeated.'];
  }
  return files.map(({ name, entries }) =>
    entries > 0
      ? `Read ${counted(entries, 'entry', 'entries')} from ${name}.`
      : `Found no entry in ${name}. Is it the service's standard output?`,
  );
}

function describeWithdrawal({ action, accountId, stream, before }: LostWithdrawal): string {
  switch (action) {
    case 'account_closed':
      return `close account ${accountId}`;
    case 'payloads_erased':
      return `erase the payloads of ${accountId ?? 'records with no account'} from before ${before?.toISOString()}, also those that are read again`;
    case 'key_revoked':
      return `revoke ${stream}`;
    case 'name_erased':
      return `erase the name of whoever signed in as ${stream}`;
    case 'endpoint_deleted':
      return `delete ${stream} of ${accountId}`;
    case 'endpoint_disabled':
      return `disable ${stream} of ${accountId}`;
    case 'alert_emails_removed':
      return `remove the alert addresses of ${accountId}`;
    case 'overlap_ended':
      return `end the overlap of the secret of ${stream.startsWith('ep_') ? `${stream} of ` : ''}${accountId}`;
  }
}

function describeValue({ action, accountId, stream, occurredAt }: LostValue): string {
  const owner = stream.startsWith('ep_') ? stream : 'the account';
  return `${accountId}: the ${VALUES[action]} of ${owner}, set at ${occurredAt.toISOString()}`;
}

function section(title: string, items: string[]): string[] {
  return items.length === 0 ? [] : ['', title, ...items.map((item) => `  ${item}`)];
}

export function describeMending(mending: Mending, dryRun: boolean): string[] {
  const { rollback, withdrawals, values, wasOnRecord, hasWitnesses, hasArchive } = mending;
  return [
    '',
    dryRun && !wasOnRecord
      ? `Would record a rollback. HTTP producers must publish again what they sent since ${rollback.publishAgainSince.toISOString()}.`
      : describeRollback(rollback),
    'The service reads the Kafka records of the lost time again by itself.',
    ...section(dryRun ? 'Would repeat:' : 'Repeated:', withdrawals.map(describeWithdrawal)),
    ...section(
      `${dryRun ? 'Would pause' : 'Paused'} these accounts. Have each value set again, then run "accounts resume":`,
      values.map(describeValue),
    ),
    ...section('Paused by an earlier run, and left as they are now:', rollback.pausedAccounts),
    ...section('Still to do:', [
      ...(hasWitnesses
        ? ['Witnesses that cosigned lost events cosign no more. Set a new AUDIT_ORIGIN, and have each add that log.']
        : []),
      ...(hasArchive
        ? [
            'If the archive holds lost events, archiving stops and names their segment. Copy the segments before it to a new prefix, and point ARCHIVE_URL there.',
          ]
        : []),
      'Tell your auditors: a checkpoint or receipt from the lost time no longer fits.',
    ]),
    '',
  ];
}
