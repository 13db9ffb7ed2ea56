import type { FastifyRequest } from 'fastify';

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;

/** The methods that have a route for this request's path. A wildcard matches any path, so it makes none known. */
export function allowedMethods({ server, url }: FastifyRequest): string[] {
  return METHODS.filter((method) => {
    const route: ReturnType<typeof server.findRoute> | null = server.findRoute({ method, url });
    return route !== null && !route.params['*'];
  });
}
