import type { FieldError } from '#client/rest';

/** Reads an object's fields, and notes what is wrong with them. */
export class Fields {
  constructor(
    private readonly values: Record<string, unknown>,
    known: readonly string[],
    private readonly prefix: string,
    private readonly errors: FieldError[],
  ) {
    // Passing over a misspelt "secret" would give the customer a secret that they do not have.
    for (const name of Object.keys(values).filter((name) => !known.includes(name))) {
      this.refuse(name.slice(0, 40), `is not a known field (${known.join(', ')})`);
    }
  }

  required<Value>(name: string, is: (value: unknown) => value is Value, rule: string): Value | undefined {
    const value = this.values[name];
    if (value === undefined || value === null) return this.refuse(name, 'is required');
    return is(value) ? value : this.refuse(name, rule);
  }

  optional<Value>(name: string, is: (value: unknown) => value is Value, rule: string): Value | null | undefined {
    const value = this.values[name];
    return value === undefined || value === null || is(value) ? value : this.refuse(name, rule);
  }

  text(name: string, maxLength: number): string | null | undefined {
    const text = this.optional(name, isString, 'must be a string');
    if (typeof text !== 'string') return text;
    if (text.includes('\0')) return this.refuse(name, 'must not contain a NUL character');
    if (!text.isWellFormed()) return this.refuse(name, 'must be well-formed Unicode, with no lone surrogate');
    return [...text].length <= maxLength ? text : this.refuse(name, `must be at most ${maxLength} characters`);
  }

  /** The fields of a nested object. */
  nested(name: string, known: readonly string[]): Fields | null | undefined {
    const values = this.optional(name, isObject, 'must be an object');
    return values && new Fields(values, known, `${this.prefix}${name}.`, this.errors);
  }

  refuse(name: string, message: string): undefined {
    this.errors.push({ field: this.prefix + name, message });
    return undefined;
  }
}

export const isString = (value: unknown): value is string => typeof value === 'string';
export const isBoolean = (value: unknown): value is boolean => typeof value === 'boolean';
export const isList = (value: unknown): value is unknown[] => Array.isArray(value);

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
