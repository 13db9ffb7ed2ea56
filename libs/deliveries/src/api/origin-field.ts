import { applyDecorators } from '@nestjs/common';
import { Transform } from 'class-transformer';
import { TextField } from '#platform';

const SHAPE = {
  pattern: /^[Hh][Tt][Tt][Pp][Ss]?:\/\/(?:\[[0-9A-Fa-f:.]+\]|[^\s/?#@:[\]]+)(?::\d{1,5})?\/?$/,
  rule: 'must be an origin: a scheme, a host and perhaps a port, with no path, such as https://hooks.example.com',
};

/** Capitals, a default port, a closing slash or blanks around it name the same origin. */
function normalOrigin(value: unknown): unknown {
  const text = typeof value === 'string' ? value.trim() : '';
  return SHAPE.pattern.test(text) && URL.canParse(text) ? new URL(text).origin : value;
}

/** An optional filter. Its value arrives in the form in which origins are stored. */
export function OriginField(description: string): PropertyDecorator {
  return applyDecorators(
    Transform(({ value }) => normalOrigin(value)),
    TextField(description, { optional: true, maxLength: 2048, shape: SHAPE }),
  );
}
