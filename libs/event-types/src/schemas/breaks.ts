import type { JsonObject } from '../event-type.js';
import { allows, fieldsOf } from './fields.js';

const inWords = (types: readonly string[]): string => (types.length === 0 ? 'anything' : types.join(' or '));

/** What a receiver that was written for one schema could trip over under the next, a phrase each. */
export function breaksBetween(before: JsonObject | null, after: JsonObject | null): string[] {
  const now = new Map(fieldsOf(after).map((field) => [field.path, field]));
  const [breaks, removed]: [string[], string[]] = [[], []];
  for (const { path, types, required } of fieldsOf(before)) {
    const field = now.get(path);
    if (!field) {
      if (removed.some((parent) => path.startsWith(`${parent}.`) || path.startsWith(`${parent}[`))) continue;
      removed.push(path);
      breaks.push(`${path} is removed`);
      continue;
    }
    if (types.length > 0 && (field.types.length === 0 || !field.types.every((type) => allows(types, type)))) {
      breaks.push(`${path} changes from ${inWords(types)} to ${inWords(field.types)}`);
    }
    if (required && !field.required) breaks.push(`${path} is no longer required`);
  }
  return breaks;
}
