import type { FastifyRequest } from 'fastify';

/** The origin at which the caller reached the service. The caller chooses it, so it is only for their own answer. */
export function originOfRequest({ headers, socket }: FastifyRequest): string {
  const scheme = /^https\b/i.test(String(headers['x-forwarded-proto'])) ? 'https' : 'http';
  const url = `${scheme}://${headers.host ?? ''}`;
  return URL.canParse(url) ? new URL(url).origin : `http://localhost:${socket.localPort}`;
}
