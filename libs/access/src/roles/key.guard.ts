import { Injectable, UnauthorizedException, type CanActivate, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { ForbiddenError, NotFoundError } from '#platform';
import { accessOf, type Access, type CallerKey } from './access.js';
import { KeyRing } from '../keys/key-ring.js';
import { KeyUse } from '../keys/key-use.js';

const BEARER = /^bearer +(\S+)$/i;

/** Guards every route. One that does not say who may call it lets nobody in. */
@Injectable()
export class KeyGuard implements CanActivate {
  constructor(
    private readonly keyRing: KeyRing,
    private readonly keyUse: KeyUse,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const access = accessOf(context);
    if (access === 'public') return true;

    const request = context.switchToHttp().getRequest<FastifyRequest<{ Params: { account_id?: string } }>>();
    const key = BEARER.exec(request.headers.authorization ?? '')?.[1];
    if (key === undefined) throw new UnauthorizedException('Send a key in the header "Authorization: Bearer <key>".');
    const caller = await this.keyRing.identify(key);

    request.keyId = caller.id;
    this.keyUse.note(caller.id);
    authorise(caller, access, request.params.account_id);
    if (caller.access === 'read') authoriseReadOnly(request.method, access);
    request.caller = caller;
    return true;
  }
}

export function authorise(caller: CallerKey, access: Access | undefined, accountId: string | undefined): void {
  if (!access) throw new ForbiddenError('This route is open to no role.');
  const confined = caller.role === 'account';
  // The same answer whether or not the other account exists.
  if (confined && accountId !== undefined && accountId !== caller.accountId) {
    throw new NotFoundError(`There is no such account for this key, which is for ${caller.accountId}.`);
  }
  const strays = confined && accountId === undefined && !access.aboutCaller;
  if (strays || !access.roles.includes(caller.role)) {
    throw new ForbiddenError(
      `A key with the role ${caller.role} may not do this. It needs: ${access.roles.join(', ')}.`,
    );
  }
}

/** No route has to think of read-only links: what auditors may not read, such as a secret, is closed to them too. */
export function authoriseReadOnly(method: string, access: Access | undefined): void {
  if ((method === 'GET' || method === 'HEAD') && access?.roles.includes('auditor')) return;
  throw new ForbiddenError('This link is read-only: it changes nothing and reads no secret.');
}
