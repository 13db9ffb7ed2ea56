import { DryRun } from '#deliveries';
import { EVENT_TYPES, type EventType } from '#accounts';
import { ChoiceField, idShape, TextField, TimeField } from '#platform';

export class TestRequest {
  @ChoiceField('The type of the sample. Default: the first that the endpoint wants.', EVENT_TYPES, { optional: true })
  event?: EventType;
}

export class ReplayRequest extends DryRun {
  @TimeField('Messages recorded at or after this time. A date alone means midnight UTC.')
  since!: Date;

  @TimeField('Messages recorded before this time.', { optional: true })
  until?: Date;
}

export class ResendRequest {
  @TextField('The endpoint to send it to, whatever types that wants.', idShape('ep'))
  endpoint_id!: string;
}

export class NewDeliveryId {
  @TextField('The new delivery.', idShape('dlv'))
  delivery_id!: string;
}
