import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { UrlMasking } from '#sender';
import { callerOf, type CallerKey } from './access.js';
import { urlMaskingFor } from './url-masking.js';

/** Who acts on an account. The service does so too, as `system`, with no call. */
export interface OnAccount {
  accountId: string;
  /** What events show as their `actor`. */
  actor: string;
  /** The header `If-Match`. */
  ifMatch?: string;
}

/** On something of the account's: an endpoint, a message, a delivery or a batch. */
export interface OnItem extends OnAccount {
  id: string;
}

/** What a call to a path with `:account_id` says besides its query and body. */
export interface AccountCall extends OnAccount {
  caller: CallerKey;
  masking: UrlMasking;
  /** It came with `If-None-Match: *`. */
  onlyIfNew: boolean;
}

/** The path has `:id` too. */
export interface ItemCall extends AccountCall, OnItem {}

/** Gives a route its `AccountCall` or `ItemCall`, to pass on to a command or query. */
export const Call = createParamDecorator((_data: unknown, context: ExecutionContext): AccountCall & Partial<OnItem> => {
  type Request = FastifyRequest<{ Params: { account_id: string; id?: string } }>;
  const request = context.switchToHttp().getRequest<Request>();
  const { params, headers } = request;
  const caller = callerOf(request);
  return {
    accountId: params.account_id,
    id: params.id,
    caller,
    actor: caller.id,
    masking: urlMaskingFor(caller),
    ifMatch: headers['if-match'],
    onlyIfNew: headers['if-none-match'] === '*',
  };
});
