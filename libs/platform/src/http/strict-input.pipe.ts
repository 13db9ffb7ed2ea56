import type { ArgumentMetadata, PipeTransform, Type } from '@nestjs/common';
import { plainToInstance } from 'class-transformer';
import { getMetadataStorage, validateSync } from 'class-validator';
import { InvalidInputError } from '../errors.js';
import { isObject } from '../value-rules.js';
import { objectTypeOf } from './fields.js';
import type { FieldProblem } from './problem.js';
import { RequestBody } from './request-body.js';
import { findUnknownNames } from './unknown-names.js';

interface Argument extends ArgumentMetadata {
  metatype?: Type<object>;
}

/** Turns a query string or JSON body into its class, and refuses whatever the class does not describe. */
export class StrictInputPipe implements PipeTransform {
  transform(value: unknown, { type, metatype }: Argument): unknown {
    if (type === 'query' && metatype && typeof value === 'object') return toInput(metatype, { ...value }, 'query');
    if (type !== 'body' || !metatype) return value;
    const body = value instanceof RequestBody ? value : new RequestBody();
    return metatype === RequestBody ? body : body.readObject().then((fields) => toInput(metatype, fields, 'body'));
  }
}

function toInput(type: Type<object>, fields: object, source: 'query' | 'body'): object {
  const { input, errors } = readInput(type, fields, source);
  if (errors.length > 0) throw new InvalidInputError(errors);
  return input;
}

function readInput(
  type: Type<object>,
  fields: object,
  source: 'query' | 'body',
): { input: object; errors: FieldProblem[] } {
  const rules = getMetadataStorage().getTargetValidationMetadatas(type, '', false, false);
  const known = [...new Set(rules.map((rule) => rule.propertyName))];
  const given: [string, unknown][] = Object.entries(fields).filter(([name]) => known.includes(name));
  const nested = given.filter(([, value]) => typeof value === 'object');
  const flat = given.filter(([, value]) => typeof value !== 'object');

  // class-transformer recurses into objects and trips over keys such as `constructor`, so it only sees the scalars.
  const input = plainToInstance(type, Object.fromEntries(flat), { groups: [source] });
  Object.assign(input, Object.fromEntries(nested));

  const repeated = source === 'query' ? nested.map(([name]) => name) : [];
  const broken = validateSync(input, { stopAtFirstError: true }).map(
    ({ property: field, constraints = {} }): FieldProblem => ({
      field,
      message: repeated.includes(field) ? 'may be given only once' : Object.values(constraints).join('; '),
    }),
  );
  const errors = [...findUnknownNames(fields, known), ...broken];

  for (const [name, value] of nested) {
    const innerType = objectTypeOf(input, name);
    if (!innerType || !isObject(value)) continue;
    const inner = readInput(innerType, value, source);
    Object.assign(input, { [name]: inner.input });
    errors.push(...inner.errors.map(({ field, message }) => ({ field: `${name}.${field}`, message })));
  }
  return { input, errors };
}
