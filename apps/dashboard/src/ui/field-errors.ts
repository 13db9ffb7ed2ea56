import { ApiError, type FieldError } from '#client/rest';
import { createContext, use, useLayoutEffect } from 'react';
import { sentence } from '../text/format.js';

export const ENDS_BEFORE_START = '“To” is before “From”. Choose a later end.';

/** Rules that the API states in its own terms, for a person who sees a label and no field name. */
const PLAIN_WORDS: [rule: RegExp, words: string][] = [
  [/^must not be before since/, ENDS_BEFORE_START],
  [/^must be later than now/, 'This time has passed. Choose one in the future.'],
  [
    /^must be 1 to 128 of A-Z/,
    'This is not an ID. One looks like acct_42: up to 128 letters, digits and _ . : - with no spaces.',
  ],
];

export function refusedFields(error: Error | null): FieldError[] {
  return error instanceof ApiError ? error.errors : [];
}

export function isWithin(field: string, name: string): boolean {
  return field === name || field.startsWith(`${name}.`);
}

export function plainWords({ field, message }: FieldError): string | undefined {
  return PLAIN_WORDS.find(([rule]) => rule.test(clauseOf({ field, message })))?.[1];
}

function clauseOf({ field, message }: FieldError): string {
  return message.startsWith(`${field} `) ? message.slice(field.length + 1) : message;
}

/** What the server said about one field, without the API's name for it: the field's label is beside it. */
export function fieldError(error: Error | null, name: string): string | undefined {
  const own = refusedFields(error).filter(({ field }) => isWithin(field, name));
  const describe = (refused: FieldError): string => {
    const part = refused.field === name ? '' : `${refused.field.slice(name.length + 1)}: `;
    return plainWords(refused) ?? sentence(part + clauseOf(refused));
  };
  return own.length === 0 ? undefined : own.map(describe).join(' ');
}

interface FormState {
  error: Error | null;
  submitted: boolean;
  /** Notes that a field is on the screen, until the function that it returns is called. */
  show: (name: string) => () => void;
}

export const FormContext = createContext<FormState>({ error: null, submitted: false, show: () => () => undefined });

/** What the server said about this field of the dialog's request. The dialog shows what no field on the screen does. */
export function useFieldError(name: string | undefined): string | undefined {
  const { error, show } = use(FormContext);
  useLayoutEffect(() => (name === undefined ? undefined : show(name)), [name, show]);
  return name === undefined ? undefined : fieldError(error, name);
}
