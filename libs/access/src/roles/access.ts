import { applyDecorators, createParamDecorator, SetMetadata, type ExecutionContext } from '@nestjs/common';
import { ApiBearerAuth, ApiExtension } from '@nestjs/swagger';
import { isPublic } from '#platform';

export const KEY_ROLES = ['admin', 'provisioner', 'producer', 'auditor', 'support', 'account'] as const;
export type KeyRole = (typeof KEY_ROLES)[number];

export const KEY_KINDS = ['key', 'link', 'session'] as const;
export type KeyKind = (typeof KEY_KINDS)[number];

export const KEY_ACCESSES = ['full', 'read'] as const;
export type KeyAccess = (typeof KEY_ACCESSES)[number];

/** Who may look at an account's data. */
export const READERS = ['auditor', 'support', 'account'] as const;
/** Who may test, retry, cancel, resend, replay, pause and resume. */
export const OPERATORS = ['support', 'account'] as const;

/** The key that a request came with. Its id is the actor of the events that the request causes. */
export interface CallerKey {
  readonly id: string;
  readonly kind: KeyKind;
  readonly role: KeyRole;
  readonly access: KeyAccess;
  readonly accountId: string | null;
  readonly name: string | null;
  readonly expiresAt: Date | null;
}

export interface Access {
  readonly roles: readonly KeyRole[];
  /** The route shows nothing but the caller's own key, so an account key may call it though it names no account. */
  readonly aboutCaller: boolean;
}

declare module 'fastify' {
  interface FastifyRequest {
    caller?: CallerKey;
  }
}

const ACCESS = Symbol('access');

/**
 * Opens a route to admin keys and to these roles. An `account` key gets in only where the path's `account_id` is its
 * own, and a read-only link only where an auditor may read too. A route with neither this nor `@Public()` is closed to
 * everyone.
 */
export function Allow(...roles: KeyRole[]): MethodDecorator & ClassDecorator {
  return allow({ roles, aboutCaller: false });
}

export function AllowAboutCaller(...roles: KeyRole[]): MethodDecorator & ClassDecorator {
  return allow({ roles, aboutCaller: true });
}

function allow(access: Access): MethodDecorator & ClassDecorator {
  const roles = KEY_ROLES.filter((role) => role === 'admin' || access.roles.includes(role));
  return applyDecorators(SetMetadata(ACCESS, { ...access, roles }), ApiBearerAuth(), ApiExtension('x-roles', roles));
}

export function accessOf(context: ExecutionContext): Access | 'public' | undefined {
  const read = (target: object): Access | undefined => Reflect.getMetadata(ACCESS, target) as Access | undefined;
  return read(context.getHandler()) ?? (isPublic(context) ? 'public' : read(context.getClass()));
}

/** Gives a handler the `CallerKey`. */
export const Caller = createParamDecorator((_data: unknown, context: ExecutionContext): CallerKey =>
  callerOf(context.switchToHttp().getRequest()),
);

export function callerOf({ caller }: { caller?: CallerKey }): CallerKey {
  if (!caller) throw new Error('Only a route with @Allow() has a caller.');
  return caller;
}
