export type JsonObject = Record<string, unknown>;

export const TYPE_LIMITS = {
  types: 200,
  nameCharacters: 100,
  descriptionCharacters: 1000,
  schemaBytes: 32 * 1024,
  exampleBytes: 16 * 1024,
  fields: 1000,
} as const;

export const TYPE_NAME = {
  pattern: new RegExp(String.raw`^(?=.{3,${TYPE_LIMITS.nameCharacters}}$)[a-z][a-z0-9_]*(\.[a-z][a-z0-9_]*)+$`),
  rule: `must be lower-case words joined by dots, such as document.signed, and at most ${TYPE_LIMITS.nameCharacters} characters`,
} as const;

/** What an admin says about a type. */
export interface Definition {
  /** What the event means, for customers. */
  description: string;
  /** The JSON Schema of a message's `data`. */
  schema: JsonObject | null;
  /** The `data` of a test send. */
  example: JsonObject;
  /** A message that does not fit the schema is rejected, and not only marked. */
  enforce: boolean;
  /** Customers are told to move off it. It works as before. */
  deprecated: boolean;
}

export interface EventType extends Definition {
  name: string;
  version: number;
  built_in: boolean;
  /** False for a type that only the service itself sends. */
  publishable: boolean;
}

export interface EventTypeSavedFact {
  /** An event type was made or changed. The event holds its whole definition. */
  type: 'EventTypeSaved';
  data: Definition & {
    /** The type's name. */
    name: string;
    /** The change could break a receiver, and the admin said so. */
    breaking?: true;
  };
}
