import {
  BooleanField,
  IntegerField,
  MapField,
  NestedField,
  NULLABLE,
  OPTIONAL,
  TextField,
  TextsField,
  type FieldOptions,
} from '#platform';
import { TYPE_LIMITS, TYPE_NAME, type JsonObject } from '../event-type.js';

const DESCRIPTION = 'What the event means, for customers.';
const SCHEMA = 'The JSON Schema of `data`.';
const EXAMPLE = 'A `data`, which test sends use.';
const ENFORCE = 'A message that does not fit the schema is rejected, where it would be delivered with `warnings`.';
const DEPRECATED = 'Customers are told to move off it. It works as before.';

/** A type's name. Whether there is such a type is for `requireEventTypes` to say. */
export function EventTypeField(description: string, options: FieldOptions = {}): PropertyDecorator {
  return TextField(description, { example: 'job.completed', ...options, shape: TYPE_NAME });
}

export function EventTypesField(description: string, options: FieldOptions = {}): PropertyDecorator {
  return TextsField(description, {
    example: ['job.completed'],
    ...options,
    maxItems: TYPE_LIMITS.types,
    item: { shape: TYPE_NAME },
  });
}

export class DataField {
  @TextField("Such as `signer.email`. `[]` stands for an array's items, and `*` for an object's other members.")
  path!: string;

  @NestedField("Its types, in JSON Schema's words. Empty if it may be anything.", [String])
  types!: string[];

  @BooleanField('It is there whenever its parent is.')
  required!: boolean;

  @TextField('What the schema says of it.', NULLABLE)
  description!: string | null;
}

export class EventTypeDefinition {
  @EventTypeField('What a message gives as `event`.')
  name!: string;

  @TextField(DESCRIPTION)
  description!: string;

  @MapField(SCHEMA, NULLABLE)
  schema!: JsonObject | null;

  @NestedField('The schema as a list.', [DataField])
  fields!: DataField[];

  @MapField(EXAMPLE)
  example!: JsonObject;

  @BooleanField(ENFORCE)
  enforce!: boolean;

  @BooleanField(DEPRECATED)
  deprecated!: boolean;

  @IntegerField('1 at first, and one more with each change.')
  version!: number;

  @BooleanField('Every installation has it.')
  built_in!: boolean;

  @BooleanField('`false` if only the service itself sends it.')
  publishable!: boolean;
}

export class EventTypeList {
  @NestedField('All of them: the built-in ones, then the others by name.', [EventTypeDefinition])
  data!: EventTypeDefinition[];
}

export class NewEventType {
  @TextField(DESCRIPTION, { minLength: 1, maxLength: TYPE_LIMITS.descriptionCharacters })
  description!: string;

  @MapField(`${SCHEMA} Draft 2020-12 or 7, of at most 32 KiB, that refers only to its own parts.`, {
    optional: true,
    nullable: true,
  })
  schema?: JsonObject | null;

  @MapField(`${EXAMPLE} It must fit the schema, and may have 16 KiB.`, { optional: true, nullable: true })
  example?: JsonObject | null;

  @BooleanField(ENFORCE, OPTIONAL)
  enforce?: boolean;

  @BooleanField(DEPRECATED, OPTIONAL)
  deprecated?: boolean;

  @BooleanField('Make the change even if it could break a receiver.', OPTIONAL)
  breaking?: boolean;

  @BooleanField('Answer as usual, but change nothing.', OPTIONAL)
  dry_run?: boolean;
}
