import { CheckpointDto } from '#audit';
import { BooleanField, ChoiceField, NestedField, TextField } from '#platform';

export const RECEIPT_FORMAT = 'pdfrelay-webhooks/receipt/v1';

export class ProvedEvent {
  @TextField('The event, as the exact JSON text that was hashed into the tree.')
  leaf!: string;

  @NestedField("Its RFC 6962 audit path to the checkpoint's root, in base64.", [String])
  proof!: string[];
}

export class Receipt {
  @ChoiceField('Says what kind of file this is.', [RECEIPT_FORMAT])
  format!: typeof RECEIPT_FORMAT;

  @NestedField("The delivery's events, from its first.", [ProvedEvent])
  events!: ProvedEvent[];

  @TextField('The body, exactly as it is sent. `null` once it is erased.', { nullable: true })
  body!: string | null;

  @NestedField(
    'The signed checkpoint that the proofs lead to. The last line of its note is the statement.',
    CheckpointDto,
  )
  checkpoint!: CheckpointDto;
}

export class ReceiptOptions {
  @BooleanField('Whether witnesses are set, so that a receipt can be asked for as `witnessed`.')
  witnessed!: boolean;
}
