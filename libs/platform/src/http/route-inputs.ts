import type { Type } from '@nestjs/common';
import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum.js';

export interface RouteInputs {
  query: boolean;
  body: boolean;
}

/**
 * Whether a controller's method has `@Query()` and `@Body()`. Nest has no public way to ask, so this reads its own
 * metadata. No other file may use Nest's internals, and the test beside this one fails if they change.
 */
export function inputsOf(controller: Type, method: string): RouteInputs {
  const parameters: unknown = Reflect.getMetadata(ROUTE_ARGS_METADATA, controller, method);
  const has = (part: RouteParamtypes): boolean =>
    Object.keys(parameters ?? {}).some((key) => key.startsWith(`${part}:`));
  return { query: has(RouteParamtypes.QUERY), body: has(RouteParamtypes.BODY) };
}
