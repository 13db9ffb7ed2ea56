// Why a value breaks a rule, to follow its field's name; undefined if it does not. The API and the import share these.

export interface TextRule {
  minLength?: number;
  maxLength?: number;
  /** The text must match `pattern`, which `rule` puts in words. */
  shape?: { pattern: RegExp; rule: string };
}

export function textProblem(value: unknown, { minLength = 0, maxLength, shape }: TextRule): string | undefined {
  if (typeof value !== 'string') return 'must be a string';
  if (value.includes('\0')) return 'must not contain a NUL character';
  if (!value.isWellFormed()) return 'must be well-formed Unicode, with no lone surrogate';
  if (shape && !shape.pattern.test(value)) return shape.rule;
  const length = [...value].length;
  if (length < minLength) return minLength === 1 ? 'must not be empty' : `must be at least ${minLength} characters`;
  if (maxLength !== undefined && length > maxLength) return `must be at most ${maxLength} characters`;
  return undefined;
}

export interface IntegerRule {
  minimum?: number;
  maximum?: number;
}

export function integerProblem(value: unknown, { minimum = 0, maximum }: IntegerRule): string | undefined {
  const fits = Number.isSafeInteger(value) && Number(value) >= minimum && Number(value) <= (maximum ?? Infinity);
  const range = maximum === undefined ? `, ${minimum} or more` : ` from ${minimum} to ${maximum}`;
  return fits ? undefined : `must be a whole number${range}`;
}

export function booleanProblem(value: unknown): string | undefined {
  return typeof value === 'boolean' ? undefined : 'must be true or false';
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
