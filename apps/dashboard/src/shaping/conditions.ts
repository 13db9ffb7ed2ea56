import type { Endpoint } from '#client/rest';

export type Filter = NonNullable<Endpoint['filter']>;

export const TESTS = {
  $eq: 'is',
  $ne: 'is not',
  $gt: 'is more than',
  $gte: 'is at least',
  $lt: 'is less than',
  $lte: 'is at most',
  $in: 'is one of',
  $nin: 'is none of',
  present: 'is present',
  absent: 'is absent',
};
export type Test = keyof typeof TESTS;

/** One line of the filter builder, as it is typed. */
export interface Condition {
  field: string;
  test: Test;
  value: string;
}

/** The JSON type of each field that is known, by its path. */
export type FieldTypes = ReadonlyMap<string, string | undefined>;

const isTest = (name: string): name is Test => Object.hasOwn(TESTS, name);
export const takesValue = (test: Test): boolean => test.startsWith('$');
export const takesList = (test: Test): boolean => test === '$in' || test === '$nin';

export function isObject(value: unknown): value is Filter {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Undefined if it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Text in double quotes is a string whatever the field. Undefined if the field can have no such value. */
function valueOf(typed: string, type: string | undefined): unknown {
  const text = typed.trim();
  const literal = parseJson(type === 'boolean' ? text.toLowerCase() : text);
  if (typeof literal === 'string') return literal;
  if (type === 'number' || type === 'integer') return typeof literal === 'number' ? literal : undefined;
  if (type === 'boolean') return typeof literal === 'boolean' ? literal : undefined;
  return type === 'string' || literal === undefined || (typeof literal === 'object' && literal !== null)
    ? text
    : literal;
}

/** The filter that all of the conditions make, or what is wrong with one of them. */
export function toFilter(conditions: readonly Condition[], types: FieldTypes): Filter | null | string {
  const parts: [field: string, tests: Filter][] = [];
  for (const { field: typedField, test, value } of conditions) {
    const field = typedField.trim();
    if (field === '' || (takesValue(test) && value.trim() === '')) return 'Fill in each condition, or remove it.';
    const type = types.get(field);
    const texts = takesList(test) ? value.split(',').filter((text) => text.trim() !== '') : [value];
    const values = takesValue(test) ? texts.map((text) => valueOf(text, type)) : [];
    if (values.includes(undefined))
      return `${field} is ${type === 'boolean' ? 'true or false' : 'a number, such as 1500 or 2.5'}.`;
    parts.push([
      field,
      takesValue(test) ? { [test]: takesList(test) ? values : values[0] } : { $exists: test === 'present' },
    ]);
  }
  const each = parts.map(([field, tests]) => [field, '$eq' in tests ? tests.$eq : tests] as const);
  const filter = Object.fromEntries(each);
  if (Object.keys(filter).length === each.length) return each.length === 0 ? null : filter;
  return { $and: each.map(([field, tests]) => ({ [field]: tests })) };
}

function textOf(value: unknown): string {
  const isPlain = typeof value === 'string' && value !== '' && value === value.trim() && parseJson(value) === undefined;
  return isPlain ? value : JSON.stringify(value);
}

function flatten(filter: Filter): [field: string, operator: string, value: unknown][] {
  return Object.entries(filter).flatMap(([field, tests]) => {
    if (field === '$and' && Array.isArray(tests) && tests.every(isObject)) return tests.flatMap(flatten);
    return Object.entries(isObject(tests) ? tests : { $eq: tests }).map(
      ([operator, value]): [string, string, unknown] => [field, operator, value],
    );
  });
}

/** Null for a filter that the builder's lines cannot say exactly. */
export function toConditions(filter: Filter | null, types: FieldTypes): Condition[] | null {
  const parts = flatten(filter ?? {});
  const conditions = parts.flatMap(([field, operator, value]): Condition | [] => {
    const test = operator === '$exists' ? (value ? 'present' : 'absent') : operator;
    if (field.startsWith('$') || !isTest(test)) return [];
    return { field, test, value: takesValue(test) ? [value].flat().map(textOf).join(', ') : '' };
  });
  const again = toFilter(conditions, types);
  return typeof again !== 'string' && JSON.stringify(flatten(again ?? {})) === JSON.stringify(parts)
    ? conditions
    : null;
}
