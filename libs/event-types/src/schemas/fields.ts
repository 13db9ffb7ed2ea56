import { isObject } from '#platform/pure';
import { TYPE_LIMITS, type JsonObject } from '../event-type.js';
import { pathStep, stepsOf } from './members.js';

/** One place in `data` that a schema describes. */
export interface Field {
  /** Such as `signer.email`. `[]` stands for an array's items, and `*` for an object's other members. */
  path: string;
  /** JSON Schema's names. Empty if it may be anything. */
  types: string[];
  /** It is there whenever its parent is. */
  required: boolean;
  description: string | null;
}

/** What a schema says of one value, with its references followed and its alternatives joined. */
interface Shape {
  /** Null if it may be anything. */
  types: string[] | null;
  description: string | null;
  /** By their steps in a path. */
  members: Map<string, unknown>;
  required: Set<string>;
}

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export function allows(types: readonly string[], type: string): boolean {
  return types.includes(type) || (type === 'integer' && types.includes('number'));
}

function typeOf(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : Number.isInteger(value) ? 'integer' : typeof value;
}

function ownShape(schema: JsonObject): Shape {
  const { type, nullable, properties, items, prefixItems, additionalProperties, patternProperties } = schema;
  const values = 'const' in schema ? [schema.const] : listOf(schema.enum);
  const types = type === undefined ? values.map(typeOf) : [type, nullable === true ? 'null' : []].flat().map(String);
  const required = new Set(listOf(schema.required).map((name) => pathStep(String(name))));
  const members = new Map<string, unknown>();
  for (const [name, member] of Object.entries(isObject(properties) ? properties : {}))
    members.set(pathStep(name), member);
  for (const step of required) if (!members.has(step)) members.set(step, true);
  [...listOf(prefixItems), ...listOf(items)].forEach((member, i) => members.set(`[${i}]`, member));
  if (isObject(items)) members.set('[]', items);
  const others = [additionalProperties, ...Object.values(isObject(patternProperties) ? patternProperties : {})].filter(
    isObject,
  );
  if (others.length > 0) members.set('.*', { anyOf: others });
  const description = typeof schema.description === 'string' ? schema.description : null;
  return { types: types.length > 0 ? [...new Set(types)] : null, description, members, required };
}

function join(shapes: readonly Shape[], how: 'allOf' | 'anyOf'): Shape {
  const members = new Map<string, unknown>();
  for (const step of new Set(shapes.flatMap((shape) => [...shape.members.keys()]))) {
    const said = [...new Set(shapes.flatMap((shape) => (shape.members.has(step) ? [shape.members.get(step)] : [])))];
    members.set(step, said.length === 1 ? said[0] : { [how]: said });
  }
  const description = shapes.find((shape) => shape.description !== null)?.description ?? null;
  const stated = shapes.flatMap(({ types }) => (types ? [types] : []));
  const [types, required] = [[...new Set(stated.flat())], shapes.flatMap((shape) => [...shape.required])];
  if (how === 'allOf') {
    const common = types.filter((type) => stated.every((some) => allows(some, type)));
    return { types: stated.length > 0 ? common : null, description, members, required: new Set(required) };
  }
  // An alternative such as null has no members, and so does not make the others' optional.
  const objects = shapes.filter((shape) => shape.types?.includes('object') ?? true);
  const always = required.filter((step) => objects.every((shape) => shape.required.has(step)));
  return { types: stated.length === shapes.length ? types : null, description, members, required: new Set(always) };
}

function follow(root: JsonObject, reference: string): unknown {
  const step = (value: unknown, name: string): unknown => Reflect.get(Object(value) as object, name);
  return stepsOf(decodeURIComponent(reference)).reduce(step, root);
}

/** The fields that a schema describes, each before its members. It throws if they have no end, or are too many. */
export function fieldsOf(root: JsonObject | null): Field[] {
  if (!root) return [];
  const shapes = new Map<unknown, Shape | 'under way'>();
  const shapeOf = (schema: unknown): Shape => {
    const known = shapes.get(schema);
    if (known === 'under way') throw new Error('it refers to itself without end');
    if (known || !isObject(schema)) return known ?? ownShape({});
    shapes.set(schema, 'under way');
    const referred = typeof schema.$ref === 'string' ? [follow(root, schema.$ref)] : [];
    const conditional = 'if' in schema ? [schema.then ?? true, schema.else ?? true] : [];
    const choices = [listOf(schema.anyOf), listOf(schema.oneOf), conditional].filter((some) => some.length > 0);
    const parts = [
      ownShape(schema),
      ...[...referred, ...listOf(schema.allOf)].map(shapeOf),
      ...choices.map((some) => join(some.map(shapeOf), 'anyOf')),
    ];
    const shape = join(parts, 'allOf');
    shapes.set(schema, shape);
    return shape;
  };

  const fields: Field[] = [];
  const visit = (parent: Shape, prefix: string, above: readonly unknown[]): void => {
    for (const [step, member] of parent.members) {
      if (member === false) continue;
      const [shape, path] = [shapeOf(member), (prefix + step).replace(/^\./, '')];
      const { types, description } = shape;
      if (
        fields.push({ path, types: types ?? [], required: parent.required.has(step), description }) > TYPE_LIMITS.fields
      ) {
        throw new Error(`it describes more than ${TYPE_LIMITS.fields} fields`);
      }
      // A recursive schema is listed until it begins to repeat.
      const text = JSON.stringify(member);
      if (!above.includes(text) || !text.includes('"$ref"')) visit(shape, path, [...above, text]);
    }
  };
  const top = shapeOf(root);
  if (top.types && !top.types.includes('object')) throw new Error('it must describe an object, as `data` is one');
  visit(top, '', []);
  return fields;
}
