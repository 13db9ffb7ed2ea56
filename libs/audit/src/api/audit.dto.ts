import { type AttemptError, DELIVERY_STATUSES, type DeliveryStatus } from '#deliveries';
import { ChoiceField, IntegerField, MapField, NestedField, PageOf, TextField, TimeField } from '#platform';
import { ATTEMPT_ERRORS } from '#sender';

export class AuditEvent {
  @IntegerField('Counts 1, 2, 3 … without gaps, in the order of commit.')
  position!: number;

  @TextField("What the event is about: a delivery's id, for example.")
  stream!: string;

  @IntegerField('Its place in that stream, from 1.')
  version!: number;

  @TextField('What happened.', { example: 'AttemptFailed' })
  type!: string;

  @TextField('The account that it concerns.', { nullable: true })
  account_id!: string | null;

  @TimeField('When it happened. Within a stream, this never goes backwards.')
  occurred_at!: string;

  @TextField('`system`, `kafka` or the id of a key.')
  actor!: string;

  @MapField('Depends on `type`. It holds digests of payloads and URLs, never the things themselves.')
  data!: Record<string, unknown>;

  @TextField('The RFC 6962 leaf hash of the fields above, in base64.')
  leaf_hash!: string;
}

export class AuditEventPage extends PageOf(AuditEvent) {}

export class DeliveryState {
  @TextField("The delivery's id.")
  id!: string;

  @IntegerField('How many events were folded.')
  version!: number;

  @TextField('Its account.')
  account_id!: string;

  @TextField('Its message.')
  message_id!: string;

  @TextField("The message's event type.")
  event!: string;

  @TextField("The message's job.", { nullable: true })
  job_id!: string | null;

  @TextField("The message's batch.", { nullable: true })
  batch_id!: string | null;

  @TextField('`null` when the message named its own URL.', { nullable: true })
  endpoint_id!: string | null;

  @TextField('Where the last attempt went, or the first will go.')
  origin!: string;

  @ChoiceField('Its status at that point.', DELIVERY_STATUSES)
  status!: DeliveryStatus;

  @IntegerField('How many attempts had ended.')
  attempt_count!: number;

  @TimeField('When the next automatic attempt was due.', { nullable: true })
  next_attempt_at!: Date | null;

  @TimeField('When a manual retry was asked for that had not ended yet.', { nullable: true })
  retry_requested_at!: Date | null;

  @IntegerField('The answer to the last attempt.', { nullable: true })
  last_status_code!: number | null;

  @ChoiceField('Why the last attempt failed.', ATTEMPT_ERRORS, { nullable: true })
  last_error!: AttemptError | null;

  @TimeField('The time of the first event.')
  created_at!: Date;

  @TimeField('The time of the last event folded.')
  updated_at!: Date;
}

export class DeliveryHistory {
  @NestedField('The fold of `events`.', DeliveryState)
  state!: DeliveryState;

  @NestedField('Oldest first.', [AuditEvent])
  events!: AuditEvent[];
}

export class Checkpoint {
  @IntegerField('It covers the events from 1 to this position.')
  size!: number;

  @TextField('The RFC 6962 Merkle root over them, in base64.')
  root!: string;

  @TextField('The same as a C2SP signed note.')
  note!: string;

  @TextField('The Ed25519 key that signed, in base64. Verify with a copy that you got another way.', { nullable: true })
  public_key!: string | null;
}

export class InclusionProof {
  @IntegerField("The event's position. Its leaf index is one less.")
  position!: number;

  @IntegerField('The number of events in the tree.')
  size!: number;

  @TextField("The event's hash in the tree, in base64.")
  leaf_hash!: string;

  @TextField("The tree's root, in base64.")
  root!: string;

  @NestedField('The audit path of RFC 6962, section 2.1.1, in base64.', [String])
  hashes!: string[];
}

export class ConsistencyProof {
  @IntegerField('The number of events in the older tree.')
  from!: number;

  @IntegerField('The number of events in the newer tree.')
  to!: number;

  @TextField("The newer tree's root, in base64.")
  root!: string;

  @NestedField('The proof of RFC 6962, section 2.1.2, in base64.', [String])
  hashes!: string[];
}

export class ExportPage {
  @NestedField('Lines of the export, to be written exactly as they are.', [String])
  lines!: string[];

  @TextField('Pass it as `cursor` to get the next page; `null` on the last.', { nullable: true })
  next_cursor!: string | null;
}

export class StatementStep {
  @TextField("To be appended to the `note` of the export's checkpoint; `null` until the last step.", { nullable: true })
  line!: string | null;

  @TextField('Pass it as `cursor`, with the same other parameters; `null` on the last step.', { nullable: true })
  next_cursor!: string | null;
}
