import { describeRollback } from '#event-store/pure';
import type { LogFindings, LostReminder, LostValue, LostWithdrawal, Mending } from '#rollback';
import { counted } from '../terminal.js';

const LOST: Record<(LostValue | LostReminder)['action'], string> = {
  secret_set: 'the secret of',
  url_set: 'the URL of',
  credentials_set: 'the headers, certificate or keys of',
  selection_set: 'the event types or filter of',
  shape_set: 'the kind or template of',
  deliveries_cancelled: 'the cancelling of deliveries of',
  alert_emails_set: 'the alert addresses of',
  endpoint_enabled: 'the enabling of',
  resumed: 'the resuming of',
  renamed: 'the name of',
  options_set: 'the options of',
  key_created: 'the issuing of',
  event_type_saved: 'the event type',
  dismissed: 'the dismissal of messages or records of',
  redriven: 'the redrive of records of',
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

function describeWithdrawal({ action, accountId, stream, before, value }: LostWithdrawal): string {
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
    case 'paused':
      return `pause ${stream.startsWith('ep_') ? `${stream} of ` : ''}${accountId}${value ? ` until ${value}` : ''}`;
    case 'retention_set':
      return `set the payload retention of ${accountId} to ${value ?? "the installation's"}`;
    case 'overlap_ended':
      return `end the overlap of the secret of ${stream.startsWith('ep_') ? `${stream} of ` : ''}${accountId}`;
  }
}

function describeLost({ action, accountId, stream, value, occurredAt }: LostValue | LostReminder): string {
  const subject = value ?? (/^(ep|key)_/.test(stream) ? stream : 'the account');
  return `${accountId ?? 'no account'}: ${LOST[action]} ${subject}, at ${occurredAt.toISOString()}`;
}

function section(title: string, items: string[]): string[] {
  return items.length === 0 ? [] : ['', title, ...items.map((item) => `  ${item}`)];
}

export function describeMending(mending: Mending, dryRun: boolean): string[] {
  const { rollback, withdrawals, values, reminders, wasOnRecord, hasWitnesses, hasArchive } = mending;
  return [
    '',
    dryRun && !wasOnRecord
      ? `Would record a rollback. HTTP producers must publish again what they sent since ${rollback.publishAgainSince.toISOString()}.`
      : describeRollback(rollback),
    'The service reads the Kafka records of the lost time again by itself.',
    ...section(dryRun ? 'Would repeat:' : 'Repeated:', withdrawals.map(describeWithdrawal)),
    ...section(
      `${dryRun ? 'Would pause' : 'Paused'} these accounts. Have each change made again, then run "accounts resume":`,
      values.map(describeLost),
    ),
    ...section('Also lost. Have each made again:', reminders.map(describeLost)),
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
