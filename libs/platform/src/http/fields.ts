import { applyDecorators, type Type } from '@nestjs/common';
import { ApiProperty, type ApiPropertyOptions } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import { ValidateBy, type ValidationArguments } from 'class-validator';
import type { IdPrefix } from '../ids.js';
import { parseTime, type ParsedTime } from '../time.js';
import {
  booleanProblem,
  integerProblem,
  isObject,
  textProblem,
  type IntegerRule,
  type TextRule,
} from '../value-rules.js';

/*
 * Each decorator here states a field once, both as a class-validator rule and as an OpenAPI schema, so that the
 * document cannot say one thing while the service checks another.
 */

type FieldSchema = Exclude<ApiPropertyOptions, { type: 'object' } | { enumName: string }>;

/** A query string has only text. */
const IN_A_QUERY = { groups: ['query'] };

export interface FieldOptions {
  /** May be left out. */
  optional?: boolean;
  /** May be `null`. */
  nullable?: boolean;
  example?: unknown;
}

export const OPTIONAL = { optional: true };
export const NULLABLE = { nullable: true };

export interface TextOptions extends FieldOptions, TextRule {}

export function idShape(prefix: IdPrefix): TextOptions {
  const rule = `must be an id: ${prefix}_ and 32 hexadecimal digits`;
  return { shape: { pattern: new RegExp(`^${prefix}_[0-9a-f]{32}$`), rule } };
}

export function TextField(description: string, options: TextOptions = {}): PropertyDecorator {
  const { minLength, maxLength, shape } = options;
  const schema = { type: String, minLength, maxLength, pattern: shape?.pattern.source };
  return field(description, options, schema, (value) => textProblem(value, options));
}

export function TextsField(
  description: string,
  { maxItems, item, ...options }: FieldOptions & { maxItems: number; item: TextOptions },
): PropertyDecorator {
  const items = { type: 'string', maxLength: item.maxLength, pattern: item.shape?.pattern.source };
  return field(description, options, { type: 'array', maxItems, items }, (value) => {
    if (!Array.isArray(value) || value.length > maxItems) return `must be a list of at most ${maxItems}`;
    const problems = value.map((each) => textProblem(each, item));
    const index = problems.findIndex(Boolean);
    return index < 0 ? undefined : `item ${index + 1} ${problems[index]}`;
  });
}

export function IntegerField(
  description: string,
  options: FieldOptions & IntegerRule & { default?: number } = {},
): PropertyDecorator {
  const schema = { type: 'integer', minimum: options.minimum, maximum: options.maximum } as const;
  const withDefault = options.default === undefined ? description : `${description} Default: ${options.default}.`;
  return applyDecorators(
    Transform(({ value }): unknown => (/^-?\d+$/.test(String(value)) ? Number(value) : value), IN_A_QUERY),
    field(withDefault, options, schema, (value) => integerProblem(value, options)),
  );
}

export function NumberField(description: string, options: FieldOptions = {}): PropertyDecorator {
  return field(description, options, { type: Number }, (value) =>
    Number.isFinite(value) ? undefined : 'must be a number',
  );
}

export function BooleanField(description: string, options: FieldOptions = {}): PropertyDecorator {
  return applyDecorators(
    Transform(({ value }): unknown => (value === 'true' || value === 'false' ? value === 'true' : value), IN_A_QUERY),
    field(description, options, { type: Boolean }, booleanProblem),
  );
}

export function ChoiceField(
  description: string,
  choices: readonly string[],
  options: FieldOptions = {},
): PropertyDecorator {
  return field(description, options, { type: String, enum: [...choices] }, (value) =>
    choices.some((choice) => choice === value) ? undefined : `must be one of ${choices.join(', ')}`,
  );
}

/** A `Date` in code. Going in, a day alone is its midnight in UTC; going out, it is ISO 8601 in UTC. */
export function TimeField(description: string, options: FieldOptions = {}): PropertyDecorator {
  return applyDecorators(
    Transform(({ value }): unknown => {
      const parsed = readTime(value);
      return parsed.ok ? parsed.time : value;
    }),
    field(description, options, { type: String, format: 'date-time' }, (value) => {
      const parsed = readTime(value);
      return parsed.ok ? undefined : parsed.reason;
    }),
  );
}

function readTime(value: unknown): ParsedTime {
  if (value instanceof Date) return { ok: true, time: value };
  if (typeof value !== 'string') return { ok: false, reason: 'must be a string holding an ISO 8601 time' };
  // A query string turns an unescaped "+" into a space, and a space before an offset can mean nothing else.
  return parseTime(value.replace(/(:\d\d(?:[.,]\d+)?) (\d\d:?\d\d)$/, '$1+$2'), { allowDate: true });
}

/** A JSON object: with values of one simple type, or with any. */
export function MapField(description: string, options: FieldOptions & { of?: 'string' } = {}): PropertyDecorator {
  const schema = { type: Object, additionalProperties: options.of ? { type: options.of } : true };
  return field(description, options, schema, objectProblem);
}

/** Any JSON value. */
export function JsonField(description: string, options: FieldOptions = {}): PropertyDecorator {
  const anyOf = ['object', 'array', 'string', 'number', 'boolean'].map((type) => ({ type, ...ANY_CONTENT[type] }));
  return field(description, options, { type: Object, anyOf }, () => undefined);
}

const ANY_CONTENT: Record<string, object> = { object: { additionalProperties: true }, array: { items: {} } };

const OBJECT_TYPE = Symbol('object type');

/** In a request body: an object of another class, whose fields are checked as the body's are. */
export function ObjectField(description: string, type: Type<object>, options: FieldOptions = {}): PropertyDecorator {
  return applyDecorators(Reflect.metadata(OBJECT_TYPE, type), field(description, options, { type }, objectProblem));
}

/** The class of an `ObjectField`; undefined for any other field. */
export function objectTypeOf(input: object, name: string): Type<object> | undefined {
  return Reflect.getMetadata(OBJECT_TYPE, input, name) as Type<object> | undefined;
}

function objectProblem(value: unknown): string | undefined {
  return isObject(value) ? undefined : 'must be an object';
}

/** In a response: an object of another class, or a list of them or of strings, as `[Class]` or `[String]`. */
export function NestedField(description: string, type: Type | [Type], options: FieldOptions = {}): PropertyDecorator {
  return ApiProperty({ description, type, required: !options.optional, nullable: options.nullable });
}

function field(
  description: string,
  { optional = false, nullable, example }: FieldOptions,
  schema: FieldSchema,
  problemOf: (value: unknown) => string | undefined,
): PropertyDecorator {
  const check = (value: unknown): string | undefined => {
    if (value === undefined) return optional ? undefined : 'is required';
    if (value === null) return nullable ? undefined : 'must not be null';
    return problemOf(value);
  };
  const validator = {
    validate: (value: unknown) => check(value) === undefined,
    defaultMessage: (given?: ValidationArguments) => check(given?.value) ?? '',
  };
  return applyDecorators(
    ApiProperty({ ...schema, description, required: !optional, nullable, example }),
    ValidateBy({ name: 'field', validator }),
  );
}
