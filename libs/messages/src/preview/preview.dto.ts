import { PickType } from '@nestjs/swagger';
import { EndpointChanges } from '#accounts';
import { BooleanField, ChoiceField, idShape, JsonField, NestedField, TextField } from '#platform';

export class PreviewRequest extends PickType(EndpointChanges, ['event_types', 'filter', 'type', 'template']) {}

export class PreviewedMessage {
  @TextField('The message; `null` for an example.', { ...idShape('msg'), nullable: true })
  message_id!: string | null;

  @TextField('Its event type.')
  event!: string;

  @TextField('The job that it is about.', { nullable: true })
  job_id!: string | null;

  @BooleanField('Whether it passes the filter.')
  passes!: boolean;

  @JsonField('The body that would be sent; `null` if it does not pass, or has an `error`.', { nullable: true })
  body!: unknown;

  @TextField('Why no body can be made of it, so that each attempt would fail.', { nullable: true })
  error!: string | null;
}

export class Preview {
  @ChoiceField("The account's latest messages, or examples if none of them still has its body.", [
    'messages',
    'examples',
  ])
  source!: 'messages' | 'examples';

  @NestedField('Newest first.', [PreviewedMessage])
  data!: PreviewedMessage[];
}
