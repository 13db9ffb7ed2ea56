import type { OperationObject, ResponseObject, SchemaObject } from '@nestjs/swagger';
import { MOST_WAITING_CALLS } from '#access';
import { problemResponse } from '#platform';

const PROBLEMS = {
  400: ['InvalidInput', 'The input is invalid: `errors` names each field and its rule.'],
  401: ['Unauthorized', 'The key is missing, unknown, revoked or expired.'],
  403: ['Forbidden', "The key's role may not do this."],
  404: ['NotFound', "It does not exist, or it is another account's."],
  410: ['Archived', 'It was archived. `detail` says where its history is.'],
  413: ['TooLarge', 'The body is too large.'],
  415: ['NotJson', 'The body lacks `Content-Type: application/json`.'],
  429: [
    'TooManyCalls',
    `The account has ${MOST_WAITING_CALLS} calls waiting. Nothing was done: try again after \`Retry-After\` seconds.`,
  ],
  503: ['Unavailable', 'The database is away or the service is busy. Try again after `Retry-After` seconds.'],
  default: ['OtherProblem', 'Any other failure, such as a request that takes too long to arrive.'],
} as const;

const PATH_PARAMETERS: Record<string, string> = {
  account_id: "pdfRelay's id for the customer.",
  id: 'The id of what the path names just before it.',
};

export function problemResponses(): Record<string, ResponseObject> {
  return Object.fromEntries(Object.values(PROBLEMS).map(([name, description]) => [name, problemResponse(description)]));
}

/** Adds what guards, pipes and the filter make true of every route that needs a key, so that no controller repeats it. */
export function addSharedAnswers(operation: OperationObject, method: string, path: string): void {
  const roles: unknown = Reflect.get(operation, 'x-roles');
  if (!Array.isArray(roles)) return;
  const whoMay = `Roles: ${roles.map((role) => `\`${String(role)}\``).join(', ')}.`;
  operation.description = operation.description ? `${operation.description}\n\n${whoMay}` : whoMay;

  for (const [status, [name]] of Object.entries(PROBLEMS)) {
    if (status === '404' && !path.includes('{')) continue;
    if (status === '410' && !/\{account_id\}\/(messages|deliveries)\/\{id\}/.test(path)) continue;
    if ((status === '413' || status === '415') && method === 'get') continue;
    if (status === '429' && !roles.includes('account')) continue;
    operation.responses[status] ??= { $ref: `#/components/responses/${name}` };
  }
  // `@Call()` reads these without telling Nest, which therefore does not list them.
  const named = Object.entries(PATH_PARAMETERS).filter(([name]) => path.includes(`{${name}}`));
  const schema = (): SchemaObject => ({ type: 'string' });
  operation.parameters = [
    ...named.map(([name, description]) => ({
      name,
      required: true,
      in: 'path' as const,
      schema: schema(),
      description,
    })),
    ...(operation.parameters ?? []).filter((one) => !('in' in one && one.in === 'path' && one.name in PATH_PARAMETERS)),
  ];
}
