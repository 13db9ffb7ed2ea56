import { SetMetadata, type ExecutionContext } from '@nestjs/common';

const PUBLIC = Symbol('public');

/** Opens a controller's routes to callers without a key. */
export function Public(): ClassDecorator {
  return SetMetadata(PUBLIC, true);
}

export function isPublic(context: ExecutionContext): boolean {
  return Reflect.hasMetadata(PUBLIC, context.getClass());
}
