import { readFile } from 'node:fs/promises';
import type { EventTypeDefinition } from '#client/rest';
import { readDefinition, TYPE_LIMITS, type Definition, type GivenDefinition } from '#event-types/pure';
import { errorMessage, InvalidInputError, isObject } from '#platform/pure';
import { Failure, systemCause } from '../failure.js';

export type FiledType = Definition & { name: string };

const isText = (value: unknown): boolean => typeof value === 'string' && value !== '';
const OBJECT = { is: (value: unknown) => (value ?? null) === null || isObject(value), mustBe: 'an object' };
const FLAG = { is: (value: unknown) => value === undefined || typeof value === 'boolean', mustBe: 'true or false' };
const TEXT = { is: isText, mustBe: 'given, as text' };
const FIELDS = { name: TEXT, description: TEXT, schema: OBJECT, example: OBJECT, enforce: FLAG, deprecated: FLAG };
/** The API adds these, and its answer will do as a file. */
const SHOWN_ONLY = ['fields', 'version', 'built_in', 'publishable'];

/** The types as a file holds them: with nothing that changes by itself, and none that only the service sends. */
export function publishableOf(types: readonly EventTypeDefinition[]): FiledType[] {
  return types.flatMap(({ name, description, schema, example, enforce, deprecated, publishable }) =>
    publishable ? { name, description, schema, example, enforce, deprecated } : [],
  );
}

/** Holds each type to the server's own rules. */
export async function readCatalogueFile(file: string): Promise<FiledType[]> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new Failure(`Cannot read ${file}: ${systemCause(error)}.`);
  });
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    throw new Failure(
      `${file} is not ${error instanceof SyntaxError ? `JSON: ${error.message}` : 'UTF-8: save it as UTF-8'}.`,
    );
  }
  const entries = isObject(value) ? value.data : value;
  if (!Array.isArray(entries) || entries.length === 0 || entries.length > TYPE_LIMITS.types) {
    throw new Failure(
      `${file} must hold an array of 1 to ${TYPE_LIMITS.types} event types, as "event-types pull" writes.`,
    );
  }

  const types: FiledType[] = [];
  for (const [i, entry] of (entries as unknown[]).entries()) {
    if (isObject(entry) && entry.publishable === false) continue;
    try {
      const type = await readEntry(entry);
      if (types.some(({ name }) => name === type.name)) throw fault('name', 'is in the file twice');
      types.push(type);
    } catch (error) {
      if (!(error instanceof InvalidInputError)) throw error;
      const name = isObject(entry) && typeof entry.name === 'string' ? ` (${entry.name})` : '';
      throw new Failure(`${file}, type ${i + 1}${name}: ${errorMessage(error)}.`);
    }
  }
  return types;
}

const fault = (field: string, message: string): Error => new InvalidInputError([{ field, message }]);

async function readEntry(entry: unknown): Promise<FiledType> {
  if (!isObject(entry)) throw fault('', 'must be an object');
  const unknown = Object.keys(entry).find((name) => !Object.hasOwn(FIELDS, name) && !SHOWN_ONLY.includes(name));
  if (unknown !== undefined) throw fault(unknown, `is none of ${Object.keys(FIELDS).join(', ')}`);
  for (const [field, { is, mustBe }] of Object.entries(FIELDS))
    if (!is(entry[field])) throw fault(field, `must be ${mustBe}`);
  const given = entry as unknown as GivenDefinition & { name: string };
  return { name: given.name, ...(await readDefinition(given.name, given)) };
}
