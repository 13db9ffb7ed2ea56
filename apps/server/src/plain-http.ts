// For the two small servers that run without Nest: the one that waits for the database, and the one on METRICS_PORT.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { withoutPublicPath } from '#platform';

/** The path that a GET or HEAD asks for, without prefix, query or final slash. Null for any other method. */
export function pathToRead({ method, url = '' }: IncomingMessage, publicPath: string): string | null {
  return method === 'GET' || method === 'HEAD' ? withoutPublicPath(url, publicPath).replace(/\/?(\?.*)?$/, '') : null;
}

export function send(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, {
    'content-type': type,
    connection: 'close',
    ...(status === 503 && { 'retry-after': '2' }),
  });
  response.end(body);
}
