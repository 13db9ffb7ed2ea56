import type { Look } from '../ui/tone.js';

const LOOKS: Record<string, Look | undefined> = {
  DeliveryRequested: { label: 'Delivery created', tone: 'info', icon: 'send' },
  AttemptSucceeded: { label: 'Attempt succeeded', tone: 'good', icon: 'check' },
  AttemptFailed: { label: 'Attempt failed', tone: 'warn', icon: 'cross' },
  AttemptAbandoned: { label: 'Attempt interrupted', tone: 'warn', icon: 'alert' },
  DeliveryFailed: { label: 'No retry left', tone: 'bad', icon: 'cross' },
  RetryRequested: { label: 'Retry requested', tone: 'info', icon: 'retry' },
  DeliveryCancelled: { label: 'Delivery cancelled', tone: 'plain', icon: 'ban' },
  UndeliveredDismissed: { label: 'No longer counted as owed', tone: 'plain', icon: 'ban' },

  MessageSkipped: { label: 'A message had nowhere to go', tone: 'warn', icon: 'ban' },
  MessageRejected: { label: 'A Kafka record was invalid', tone: 'bad', icon: 'ban' },
  RecordRedriven: { label: 'Taken in again as a message', tone: 'good', icon: 'retry' },
  RecordRejectedAgain: { label: 'Still invalid, and still open', tone: 'warn', icon: 'cross' },
  RecordDismissed: { label: 'Closed without being sent', tone: 'plain', icon: 'ban' },
  RawBytesRead: { label: 'Rejected records were read', tone: 'info', icon: 'eye' },
  IntakeGapDetected: { label: 'Kafka dropped unread records', tone: 'bad', icon: 'alert' },
  BatchItemsCounted: { label: 'Items of a batch arrived', tone: 'plain', icon: 'layers' },
  BatchCompleted: { label: 'Its batch.completed is recorded', tone: 'good', icon: 'layers' },
  HistoryRolledBack: { label: 'The database went back in time', tone: 'bad', icon: 'alert' },
  RollbackFactsAdded: { label: 'More is known of what was lost', tone: 'warn', icon: 'alert' },
  PayloadsErased: { label: 'Only their digests remain', tone: 'plain', icon: 'trash' },

  AccountCreated: { label: 'A new account, with a secret', tone: 'plain', icon: 'plus' },
  AccountRenamed: { label: 'Its name changed', tone: 'plain', icon: 'edit' },
  AlertEmailsSet: { label: 'Its alert addresses changed', tone: 'plain', icon: 'edit' },
  AccountPaused: { label: 'All its deliveries wait', tone: 'warn', icon: 'pause' },
  AccountResumed: { label: 'What waited is sent', tone: 'good', icon: 'play' },
  AccountClosed: { label: 'Closed for good; erasure began', tone: 'bad', icon: 'ban' },
  AccountErased: { label: 'The last of its data is erased', tone: 'plain', icon: 'trash' },
  PayloadRetentionSet: { label: 'Its own retention changed', tone: 'plain', icon: 'clock' },
  SecretRead: { label: 'The signing secret was read', tone: 'info', icon: 'eye' },
  SecretRotated: { label: 'A new signing secret', tone: 'plain', icon: 'key' },
  SecretOverlapEnded: { label: 'The old secret ended early', tone: 'plain', icon: 'key' },
  PublicKeySignaturesSet: { label: 'Turned on or off', tone: 'plain', icon: 'key' },

  EndpointCreated: { label: 'A new endpoint', tone: 'plain', icon: 'plus' },
  EndpointUpdated: { label: 'Its settings changed', tone: 'plain', icon: 'edit' },
  EndpointSecretRotated: { label: 'A new secret of its own', tone: 'plain', icon: 'key' },
  EndpointSecretOverlapEnded: { label: 'Its old secret ended early', tone: 'plain', icon: 'key' },
  EndpointSecretOverlapShortened: { label: 'Its old secret ends sooner', tone: 'plain', icon: 'key' },
  EndpointPaused: { label: 'Its deliveries wait', tone: 'warn', icon: 'pause' },
  EndpointResumed: { label: 'What waited is sent', tone: 'good', icon: 'play' },
  EndpointEnabled: { label: 'It gets deliveries again', tone: 'plain', icon: 'check' },
  EndpointDisabled: { label: 'What waited is cancelled', tone: 'warn', icon: 'ban' },
  EndpointDeleted: { label: 'What waited is cancelled', tone: 'plain', icon: 'trash' },
  EndpointUrlsErased: { label: 'Its past URLs are erased', tone: 'plain', icon: 'trash' },

  EventTypeSaved: { label: 'An event type was made or changed', tone: 'plain', icon: 'edit' },

  ApiKeyCreated: { label: 'A key was issued', tone: 'plain', icon: 'key' },
  DashboardLinkCreated: { label: 'A link was issued', tone: 'plain', icon: 'link' },
  StaffSignedIn: { label: 'Signed in with the company’s account', tone: 'plain', icon: 'key' },
  StaffNameErased: { label: 'The person’s name is erased', tone: 'plain', icon: 'trash' },
  ApiKeyRevoked: { label: 'A key or link stopped working', tone: 'plain', icon: 'ban' },
};

export const KNOWN_TYPES = Object.keys(LOOKS).sort();

/** A type that this version does not know is labelled with its name. */
export function eventLook(type: string): Look {
  return LOOKS[type] ?? { label: type, tone: 'plain', icon: 'info' };
}
