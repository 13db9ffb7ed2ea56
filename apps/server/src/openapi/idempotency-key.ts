import type { OperationObject } from '@nestjs/swagger';
import { IDEMPOTENCY_KEY, takesIdempotencyKey } from '#idempotency';
import { problemResponse } from '#platform';

const MEANING =
  'Makes the call safe to repeat. For 24 hours, the same caller, key, path and body get the first answer, with the ' +
  'header `Idempotent-Replayed: true`. A 412, 429 or 5xx is not kept. Use a random value, such as a UUID, for each action.';
const STILL_RUNNING = 'With `Retry-After`: the first call with this `Idempotency-Key` is still running.';

/** Adds the header, and the answers that it can cause, to a route that takes it. */
export function addIdempotencyKey(operation: OperationObject, method: string, path: string): void {
  if (!takesIdempotencyKey(method, path)) return;
  const schema = { type: 'string', pattern: IDEMPOTENCY_KEY.source };
  operation.parameters = [
    ...(operation.parameters ?? []),
    { name: 'Idempotency-Key', in: 'header', required: false, description: MEANING, schema },
  ];
  const own = operation.responses[409];
  const conflict = own && 'description' in own ? `${own.description} ${STILL_RUNNING}` : STILL_RUNNING;
  operation.responses[409] = problemResponse(conflict);
  operation.responses[410] = problemResponse('The answer to this `Idempotency-Key` has been erased. Nothing was done.');
  operation.responses[422] = problemResponse('This `Idempotency-Key` was used with another path or body.');
}
