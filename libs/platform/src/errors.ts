export interface FieldError {
  field: string;
  message: string;
}

export function describeFieldErrors(errors: readonly FieldError[]): string {
  return errors.map(({ field, message }) => (field === '' ? message : `${field}: ${message}`)).join('; ');
}

export class InvalidInputError extends Error {
  constructor(readonly errors: FieldError[]) {
    super(describeFieldErrors(errors));
  }
}

export function invalidField(field: string, message: string): InvalidInputError {
  return new InvalidInputError([{ field, message }]);
}

export class NotFoundError extends Error {}

export class ConflictError extends Error {}

export const KEY_REFUSALS = ['malformed', 'unknown', 'expired', 'revoked', 'account_closed'] as const;
export type KeyRefusal = (typeof KEY_REFUSALS)[number];

export class UnauthorizedError extends Error {
  constructor(
    message: string,
    readonly reason: KeyRefusal,
  ) {
    super(message);
  }
}

export class ForbiddenError extends Error {}

/** Nothing is wrong with the request: the same one can succeed later. */
export class UnavailableError extends Error {}

/** The operator must change something; the message is the one line to show them. */
export class SettingError extends Error {}

/** Never empty: Node reports a failed connection to several addresses as an AggregateError with no message. */
export function errorMessage(error: unknown): string {
  if (error instanceof AggregateError && error.message === '') return error.errors.map(errorMessage).join('; ');
  return error instanceof Error ? error.message : String(error);
}
