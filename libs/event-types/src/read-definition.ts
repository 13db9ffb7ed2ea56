import { errorMessage, invalidField, InvalidInputError } from '#platform/pure';
import { firstVersionOf, SERVICE_PREFIX } from './built-in.js';
import { TYPE_LIMITS, TYPE_NAME, type Definition, type JsonObject } from './event-type.js';
import { loadCompiler, type Check } from './schemas/compile.js';
import { fieldsOf } from './schemas/fields.js';
import { membersOf } from './schemas/members.js';

export interface GivenDefinition extends Partial<Omit<Definition, 'description' | 'example'>> {
  description: string;
  example?: JsonObject | null;
}

const DEEPEST = 32;
/** These would change what a reference means, or make the check a promise. */
const UNSUPPORTED = ['$id', '$anchor', '$dynamicAnchor', '$dynamicRef', '$recursiveAnchor', '$recursiveRef', '$async'];

function refuse(field: string, message: string): never {
  throw invalidField(field, message);
}

function checkSize(field: string, value: JsonObject, limit: number): void {
  for (const { member, depth } of membersOf(value)) {
    if (depth > DEEPEST) refuse(field, `is nested deeper than ${DEEPEST} levels`);
    if (member === Infinity || member === -Infinity) refuse(field, 'has a number that is too large');
  }
  const bytes = Buffer.byteLength(JSON.stringify(value));
  if (bytes > limit) refuse(field, `is too large: ${bytes} bytes, where the limit is ${limit / 1024} KiB`);
}

async function compileNew(schema: JsonObject): Promise<Check> {
  checkSize('schema', schema, TYPE_LIMITS.schemaBytes);
  for (const { name, member, depth } of membersOf(schema)) {
    if (typeof member === 'object' || (name === '$id' && depth === 1)) continue;
    if (UNSUPPORTED.includes(name)) refuse('schema', `cannot use ${name} there: refer to a part as "#/$defs/name"`);
    if (name === '$ref' && typeof member === 'string' && !/^#($|\/)/.test(member)) {
      refuse('schema', 'may refer only to its own parts, as in "#/$defs/name": copy the other schema into $defs');
    }
  }
  const compile = await loadCompiler([schema]);
  try {
    const check = compile(schema, true);
    fieldsOf(schema);
    return check;
  } catch (error) {
    const cause = errorMessage(error).replace(/^(strict mode|schema is invalid): /, '');
    const hint = cause.includes('parsing regexp')
      ? '. Patterns run in linear time, so without lookaround or backreferences'
      : '';
    refuse('schema', `cannot be used: ${cause.replace(/(^|, )data\//g, '$1/')}${hint}`);
  }
}

/** A whole definition from what was given, or a refusal. A built-in type's schema and example default to its first. */
export async function readDefinition(name: string, given: GivenDefinition): Promise<Definition> {
  if (!TYPE_NAME.pattern.test(name)) refuse('name', TYPE_NAME.rule);
  if (name.startsWith(SERVICE_PREFIX))
    refuse('name', `must not begin with "${SERVICE_PREFIX}": the service keeps those`);
  const first = firstVersionOf(name);
  const { description, schema = first?.schema ?? null, enforce = false, deprecated = false } = given;
  const example = given.example ?? first?.example ?? {};
  checkSize('example', example, TYPE_LIMITS.exampleBytes);
  if (enforce && !schema) refuse('enforce', 'needs a schema');
  const check = schema && (await compileNew(schema));
  const misfits = check && Object.keys(example).length > 0 ? check(example) : [];
  if (misfits.length > 0) {
    throw new InvalidInputError(
      misfits.map(({ field, message }) => ({ field: field.replace('data', 'example'), message })),
    );
  }
  return { description, schema, example, enforce, deprecated };
}
