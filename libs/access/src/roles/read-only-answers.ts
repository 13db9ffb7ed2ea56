import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';
import { hideUrls } from './hide-urls.js';

/**
 * Hides URLs from a read-only link in every answer about an account, so that no route has to think of it.
 * A payload's download link, for one, would give away the document.
 */
@Injectable()
export class ReadOnlyAnswers {
  constructor({ httpAdapter }: HttpAdapterHost) {
    // The answer is taken as it leaves, because some routes write their JSON themselves.
    httpAdapter.getInstance<FastifyInstance>().addHook('onRoute', (route) => {
      if (route.method !== 'GET' || !route.url.includes(':account_id')) return;
      route.onSend = (request, _reply, json, done): void =>
        done(null, request.caller?.access === 'read' ? JSON.stringify(hideUrls(JSON.parse(String(json)))) : json);
    });
  }
}
