import type { ColumnOptions } from 'typeorm';
import { BooleanField, IntegerField, type FieldOptions } from '#platform';
import type { AddressPolicy, UrlMasking } from '#sender';
import type { EndpointUpdate } from '../events.js';
import type { SimpleOption } from './simple-options.js';

/** A saved value is null if there is none, and undefined if it does not decrypt. */
export type Saved<Value> = Value | null | undefined;

/** All that the service knows of one option of an endpoint. Its name is that of its column and of its API field. */
export interface Option<Given, Value, Shown, Stored> {
  /** Its field in a call. */
  given: PropertyDecorator;
  /** Its field in an answer. */
  shown: PropertyDecorator;
  column: ColumnOptions;
  /** The column holds its JSON, encrypted. */
  sealed?: true;
  /** What the column holds until the option is given. */
  initial: Stored;
  /** Tidies what a call gave. It throws an `InvalidInputError` for what could only fail when it is used. */
  read(given: Given, saved: Saved<Value>, policy: AddressPolicy): Value | null;
  show(saved: Saved<Value>, masking: UrlMasking): Shown;
  /** For a value that events may not hold: the field that stands for it there, and what that says of it. */
  history?: { field: keyof EndpointUpdate; keep(value: Value | null): unknown };
  /** Whether it proves who we are to the receiver, and so must not follow the URL to another origin. */
  isCredential?(saved: Saved<Value>): boolean;
}

/** An option that is stored and shown as it is given. */
export type Plain<Value> = Option<Value, Value, Value, Value>;

export function plain<Value>(
  option: Pick<Plain<Value>, 'column' | 'initial' | 'history'> & {
    field: (options: FieldOptions) => PropertyDecorator;
    read?: (given: Value) => Value;
  },
): Plain<Value> {
  const { field, column, initial, read = (given) => given } = option;
  const nullable = initial === null;
  return {
    ...option,
    given: field({ optional: true, nullable }),
    shown: field({ nullable }),
    column: { ...column, nullable },
    read,
    show: (saved) => saved ?? initial,
  };
}

export function simple(option: SimpleOption): Plain<number | boolean | null> {
  const { type, meaning } = option;
  return plain({
    field: (options) =>
      type === 'integer' ? IntegerField(meaning, { ...option, ...options }) : BooleanField(meaning, options),
    column: { type },
    initial: type === 'integer' ? null : false,
  });
}

/** An option that is stored encrypted, and that `null` clears. */
export function sealed<Given, Value, Shown>(
  option: Required<Pick<Option<Given, Value, Shown, never>, 'shown' | 'read' | 'show' | 'history' | 'isCredential'>> & {
    given: (options: FieldOptions) => PropertyDecorator;
  },
): Option<Given | null, Value, Shown, Buffer | null> {
  return {
    ...option,
    given: option.given({ optional: true, nullable: true }),
    column: { type: 'bytea', nullable: true },
    sealed: true,
    initial: null,
    read: (given, saved, policy) => (given === null ? null : option.read(given, saved, policy)),
  };
}

export type AnyOption = Option<unknown, unknown, unknown, unknown>;
