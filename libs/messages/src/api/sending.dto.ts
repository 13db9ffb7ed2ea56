import { EVENT_TYPES, type EventType } from '#accounts';
import { ChoiceField, idShape, TextField } from '#platform';

export class TestRequest {
  @ChoiceField('The type of the sample. Default: the first that the endpoint wants.', EVENT_TYPES, { optional: true })
  event?: EventType;
}

export class NewDeliveryId {
  @TextField('The new delivery.', idShape('dlv'))
  delivery_id!: string;
}
