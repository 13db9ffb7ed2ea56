import type { FieldError } from '#client/rest';
import { booleanProblem, isObject, textProblem, type TextRule } from '#platform/pure';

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

  /** By one of the API's own rules, which also says of what type the value is. */
  checked<Value>(name: string, problemOf: (value: unknown) => string | undefined): Value | null | undefined {
    const value = this.values[name];
    const problem = value === undefined || value === null ? undefined : problemOf(value);
    return problem ? this.refuse(name, problem) : (value as Value | null | undefined);
  }

  text(name: string, rule: TextRule = {}): string | null | undefined {
    return this.checked(name, (value) => textProblem(value, rule));
  }

  /** `null` is the same as leaving it out. */
  switch(name: string): boolean | undefined {
    return this.checked<boolean>(name, booleanProblem) ?? undefined;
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
export const isList = (value: unknown): value is unknown[] => Array.isArray(value);
