import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { InvalidInputError } from '../errors.js';
import { isPublic } from './public.js';
import { RequestBody } from './request-body.js';
import { inputsOf, type RouteInputs } from './route-inputs.js';
import { findUnknownNames } from './unknown-names.js';

/**
 * Refuses a query string or a body on a route that reads none, where no pipe would see it. Without this, a bulk retry
 * with its filters in the URL would retry everything.
 */
export class UnexpectedInputGuard implements CanActivate {
  private readonly inputsByHandler = new WeakMap<object, RouteInputs>();

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    const { url, query, body } = context.switchToHttp().getRequest<{ url: string; query: object; body: unknown }>();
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
