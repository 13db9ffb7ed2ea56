import type { KeyEvent, ReadEvent } from '#access';
import type { AccountEvent, EndpointEvent } from '#accounts';
import type { DeliveryFact } from '#deliveries';
import type { ErasureFact } from '#erasure';
import type { RollbackEvent } from '#event-store';
import type { EventTypeSavedFact } from '#event-types';
import type { KafkaEvent } from '#kafka';
import type { BatchFact, MessageSkippedFact } from '#messages';
import type { UndeliveredDismissedFact } from '#recovery';
import type { MessageRejectedFact, RejectedRecordAction } from '#rejected';

/**
 * Every event that history can hold, by how the name of its stream begins. "npm run events" writes docs/events.md from
 * these types and their comments, so auditors read the comment on each `type` and each field.
 *
 * A released event only gains optional fields. Another meaning is another type.
 */
export interface EventCatalogue {
  /** One message on its way to one destination. The stream is the delivery's id. */
  dlv_: DeliveryFact;
  /** A message that was skipped. The stream is the message's id, and has one event. */
  msg_: MessageSkippedFact;
  /** A Kafka record that was rejected, and what was done about it. */
  rej_: MessageRejectedFact | RejectedRecordAction;
  /** A batch. The stream's name is derived from the account's id and the batch's. */
  bat_: BatchFact;
  /** An account and its signing secret. The account's id follows the colon. */
  'acct:': AccountEvent;
  /** A saved endpoint. The stream is the endpoint's id. */
  ep_: EndpointEvent;
  /** An API key or a dashboard link. The stream is the key's id, which is also the `actor` of what the key does. */
  key_: KeyEvent;
  /** An event type. The stream's name is derived from the type's, and it has no account. */
  typ_: EventTypeSavedFact;
  /** A read of a secret, or of rejected records' bytes. The stream has one event. */
  see_: ReadEvent;
  /** A dismissal of what was owed. The stream has one event. */
  dis_: UndeliveredDismissedFact;
  /** An erasure. The stream has one event. */
  era_: ErasureFact;
  /** A gap in what was read from Kafka. The stream has one event, and no account. */
  gap_: KafkaEvent;
  /** A rollback of history. The stream has no account. */
  rbk_: RollbackEvent;
}
