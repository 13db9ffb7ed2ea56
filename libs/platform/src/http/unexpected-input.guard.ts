import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum.js';
import { InvalidInputError } from '../errors.js';
import { accessOf } from './access.js';
import { RequestBody } from './request-body.js';
import { findUnknownNames } from './unknown-names.js';

/**
 * Refuses a query string or a body on a route that reads none, where no pipe would see it. Without this, a bulk retry
 * with its filters in the URL would retry everything.
 */
export class UnexpectedInputGuard implements CanActivate {
  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    const { url, query, body } = context.switchToHttp().getRequest<{ url: string; query: object; body: unknown }>();
    if (accessOf(context) === 'public') return true;
    if (url.includes('?') && !reads(context, RouteParamtypes.QUERY)) {
      const hint = reads(context, RouteParamtypes.BODY) ? 'its input goes in the JSON body' : 'it takes none';
      refuse(query, `is not a query parameter of this route: ${hint}`);
    }
    if (!(body instanceof RequestBody) || reads(context, RouteParamtypes.BODY)) return true;
    return body.readObject().then((fields) => refuse(fields, 'is not expected: this route takes no body'));
  }
}

function reads(context: ExecutionContext, part: RouteParamtypes): boolean {
  const parameters: unknown = Reflect.getMetadata(ROUTE_ARGS_METADATA, context.getClass(), context.getHandler().name);
  return Object.keys(parameters ?? {}).some((key) => key.startsWith(`${part}:`));
}

function refuse(input: object, message: string): true {
  const errors = findUnknownNames(input, []).map(({ field }) => ({ field, message }));
  if (errors.length > 0) throw new InvalidInputError(errors);
  return true;
}
