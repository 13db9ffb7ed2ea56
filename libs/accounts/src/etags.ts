import { applyDecorators, PreconditionFailedException, UseInterceptors, type NestInterceptor } from '@nestjs/common';
import { ApiHeader, ApiResponse } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { map } from 'rxjs';
import { problemResponse, sha256Hex } from '#platform';

/** Something as the API shows it, with the ETag of that state. */
export class Tagged<Body> {
  constructor(
    readonly body: Body,
    readonly etag: string,
  ) {}
}

/** An ETag, in its quotes, that differs whenever one of the parts does and gives none of them away. */
export function etagOf(...parts: (string | number | null)[]): string {
  return `"${sha256Hex(JSON.stringify(parts)).slice(0, 20)}"`;
}

/**
 * Refuses a change that was decided on an older state. Call it with the row locked. A tag may lack its quotes, which
 * a shell removes. A weak tag never matches, as RFC 9110 requires.
 */
export function checkIfMatch(ifMatch: string | undefined, etag: string, subject: string): void {
  if (ifMatch === undefined) return;
  const tags = ifMatch.split(',').map((tag) => tag.trim());
  if (tags.some((tag) => tag === '*' || tag === etag || `"${tag}"` === etag)) return;
  throw new PreconditionFailedException(
    tags.includes(`W/${etag}`)
      ? 'If-Match cannot take a weak ETag. Leave out the W/, which a proxy may have added.'
      : `${subject} has changed since it was read, so nothing was done. Read it again, and send its new ETag.`,
  );
}

/** Describes a route that checks `If-Match`. */
export function TakesIfMatch(): MethodDecorator {
  return applyDecorators(
    ApiHeader({ name: 'If-Match', required: false, description: 'Do it only if this is still the `ETag`.' }),
    ApiResponse({ status: 412, ...problemResponse('It has changed since the `ETag` in `If-Match` was read.') }),
  );
}

/** Describes a route that, with `If-None-Match: *`, makes this thing only if there is none. */
export function TakesIfNoneMatch(thing: string): MethodDecorator {
  return applyDecorators(
    ApiHeader({ name: 'If-None-Match', required: false, description: `With \`*\`: only if there is no ${thing} yet.` }),
    ApiResponse({ status: 412, ...problemResponse('The condition in `If-Match` or `If-None-Match` does not hold.') }),
  );
}

const SET_ETAG: NestInterceptor<Tagged<unknown> | { etag: string } | string, unknown> = {
  intercept: (context, next) =>
    next.handle().pipe(
      map((result) => {
        // A repeat with an Idempotency-Key gets the stored text, and has its headers already.
        if (typeof result === 'string') return result;
        context.switchToHttp().getResponse<FastifyReply>().header('etag', result.etag);
        return result instanceof Tagged ? result.body : result;
      }),
    ),
};

/** Sets the `ETag` of a route's answer, which is a `Tagged` or has `etag` among its own fields. */
export function GivesEtag(status = 200): MethodDecorator {
  const ETag = { description: 'Stands for this state, in `If-Match`.', schema: { type: 'string' } };
  return applyDecorators(UseInterceptors(SET_ETAG), ApiResponse({ status, headers: { ETag } }));
}
