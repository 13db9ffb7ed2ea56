import type { ErrorObject, Options } from 'ajv';
import { isObject, type FieldError } from '#platform/pure';
import type { JsonObject } from '../event-type.js';
import { membersOf, pathStep, stepsOf } from './members.js';

export type Check = (data: JsonObject) => readonly FieldError[];
/** It throws for a schema that cannot be used. `isNew` also holds it to JSON Schema's own rules, which is slower. */
export type Compile = (schema: JsonObject, isNew?: boolean) => Check;

const MOST_MISFITS = 8;
const LONGEST_TEXT = 200;
const FITS: readonly FieldError[] = [];

/** Any other format only describes, as JSON Schema has it. The library's `url` takes exponential time. */
const CHECKED_FORMATS = ['date-time', 'date', 'time', 'duration', 'uuid', 'ipv4', 'ipv6', 'hostname', 'uri'] as const;

const DRAFT_7 = /^https?:\/\/json-schema\.org\/draft-07\/schema#?$/;
const DRAFT_2020 = /^https?:\/\/json-schema\.org\/draft\/2020-12\/schema#?$/;

/** JavaScript's own engine can take exponential time, and one message would then stop the process. */
async function linearPatterns(): Promise<Options['code']> {
  const { RE2JS } = await import('re2js');
  const regExp = (pattern: string): { test: (text: string) => boolean; toString: () => string } => {
    const compiled = RE2JS.compile(RE2JS.translateRegExp(pattern));
    // Ajv takes patterns that print the same to be the same.
    return { test: (text) => compiled.test(text), toString: () => pattern };
  };
  return { regExp: Object.assign(regExp, { code: 're2js' }) };
}

/** A compiler for these schemas. It loads only the libraries that they need. */
export async function loadCompiler(schemas: readonly (JsonObject | null)[]): Promise<Compile> {
  const text = JSON.stringify(schemas);
  const { Ajv2020 } = await import('ajv/dist/2020.js');
  const Ajv7 = text.includes('draft-07') ? (await import('ajv')).Ajv : Ajv2020;
  const code = text.includes('"pattern') ? await linearPatterns() : {};
  const formats = text.includes('"format"') ? (await import('ajv-formats/dist/formats.js')).fullFormats : null;

  return (whole, isNew = false) => {
    const { $schema: draft = null, ...schema } = whole;
    const isDraft = (which: RegExp): boolean => typeof draft === 'string' && which.test(draft);
    if (draft !== null && !isDraft(DRAFT_7) && !isDraft(DRAFT_2020)) {
      throw new Error('$schema must name draft 2020-12 or draft-07, or be left out');
    }
    const options = { allErrors: true, ownProperties: true, strict: false, strictSchema: true, logger: false } as const;
    const ajv = new (isDraft(DRAFT_7) ? Ajv7 : Ajv2020)({ ...options, code, meta: isNew, validateSchema: isNew });
    const declared = new Set<string>();
    for (const { name, member } of membersOf(schema)) {
      if (name === 'properties' && isObject(member)) for (const key of Object.keys(member)) declared.add(key);
      if (/^(x-[\w:-]*|example)$/.test(name) && !ajv.RULES.keywords[name]) ajv.addKeyword(name);
      if (name !== 'format' || typeof member !== 'string') continue;
      const checked = CHECKED_FORMATS.find((format) => format === member);
      ajv.addFormat(member, (checked && formats?.[checked]) ?? true);
    }
    const validate = ajv.compile(schema);
    return (data) => {
      try {
        return validate(data) ? FITS : describe(validate.errors ?? [], data, declared);
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        return [{ field: 'data', message: 'cannot be checked, because its schema refers to itself without end' }];
      }
    };
  };
}

function describe(errors: readonly ErrorObject[], data: JsonObject, declared: ReadonlySet<string>): FieldError[] {
  const found = new Map<string, FieldError>();
  for (const { instancePath, keyword, params, message = 'does not fit' } of errors) {
    const missing = keyword === 'required' ? pathStep(String(params.missingProperty)) : '';
    const field = cut(pathTo(data, instancePath, declared) + missing);
    const rule = keyword === 'type' ? message.replaceAll(',', ' or ') : message;
    const misfit = { field, message: missing ? 'is required' : cut(rule) };
    if (found.set(field + misfit.message, misfit).size === MOST_MISFITS) break;
  }
  return [...found.values()];
}

function cut(text: string): string {
  return text.slice(0, LONGEST_TEXT).toWellFormed().replaceAll('\0', '');
}

/** History keeps this for ever, so a key that the schema does not name, being part of the payload, becomes `*`. */
function pathTo(data: JsonObject, pointer: string, declared: ReadonlySet<string>): string {
  let [path, value]: [string, unknown] = ['data', data];
  for (const step of stepsOf(pointer)) {
    path += Array.isArray(value) ? `[${step}]` : declared.has(step) ? pathStep(step) : '.*';
    value = Reflect.get(Object(value) as object, step);
  }
  return path;
}
