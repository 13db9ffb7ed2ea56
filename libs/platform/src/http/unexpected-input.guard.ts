import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { invalidField, InvalidInputError } from '../errors.js';
import { textProblem } from '../value-rules.js';
import type { TextOptions } from './fields.js';
import { isPublic } from './public.js';
import { RequestBody } from './request-body.js';
import { inputsOf, type RouteInputs } from './route-inputs.js';
import { findUnknownNames } from './unknown-names.js';

/** What a path parameter of that name must look like, in every route. */
export type PathRules = Readonly<Record<string, TextOptions>>;

const ANY_PATH_PARAMETER = { maxLength: 512 };

interface Request {
  url: string;
  params: Record<string, string>;
  query: object;
  body: unknown;
}

/**
 * Refuses the input that no pipe would see: a malformed path parameter, and a query string or a body on a route that
 * reads none. Without this, a bulk retry with its filters in the URL would retry everything.
 */
export class UnexpectedInputGuard implements CanActivate {
  private readonly inputsByHandler = new WeakMap<object, RouteInputs>();

  constructor(private readonly pathRules: PathRules) {}

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    const { url, params, query, body } = context.switchToHttp().getRequest<Request>();
    for (const field in params) {
      const message = textProblem(params[field], this.pathRules[field] ?? ANY_PATH_PARAMETER);
      if (message) throw invalidField(field, message);
    }
    const reads = this.inputsOf(context);
    if (!reads.query && url.includes('?')) {
      const hint = reads.body ? 'its input goes in the JSON body' : 'it takes none';
      refuse(query, `is not a query parameter of this route: ${hint}`);
    }
    if (reads.body || !(body instanceof RequestBody)) return true;
    return body.readObject().then((fields) => refuse(fields, 'is not expected: this route takes no body'));
  }

  private inputsOf(context: ExecutionContext): RouteInputs {
    const handler = context.getHandler();
    let inputs = this.inputsByHandler.get(handler);
    if (!inputs) {
      // Probes and scrapers may add what they like to a route that needs no key.
      inputs = isPublic(context) ? { query: true, body: true } : inputsOf(context.getClass(), handler.name);
      this.inputsByHandler.set(handler, inputs);
    }
    return inputs;
  }
}

function refuse(input: object, message: string): true {
  const errors = findUnknownNames(input, []).map(({ field }) => ({ field, message }));
  if (errors.length > 0) throw new InvalidInputError(errors);
  return true;
}
