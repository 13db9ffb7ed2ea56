import { EventTypeField } from '#event-types';
import { idShape, TextField } from '#platform';

export class TestRequest {
  @EventTypeField('The type of the sample. Default: the first that the endpoint wants.', { optional: true })
  event?: string;
}

export class NewDeliveryId {
  @TextField('The new delivery.', idShape('dlv'))
  delivery_id!: string;
}
