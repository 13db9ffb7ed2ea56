import { SettingError } from '../errors.js';
import type * as is from './formats.js';

/** Reads variables; an empty one counts as unset. Errors never quote a value, which may be a secret. */
export class Variables {
  fallback: NodeJS.Dict<string> = {};

  constructor(private readonly env: NodeJS.Dict<string>) {}

  optional<T>(name: string, format: is.Format<T>): T | null {
    const text = this.env[name]?.trim() || this.fallback[name];
    const value = text ? format.parse(text) : null;
    if (value === undefined) throw new SettingError(`${name} must be ${format.mustBe}`);
    return value;
  }

  required<T>(name: string, format: is.Format<T>, because: string): T {
    const value = this.optional(name, format);
    if (value === null) throw new SettingError(`${name} is required with ${because}, and must be ${format.mustBe}`);
    return value;
  }
}
