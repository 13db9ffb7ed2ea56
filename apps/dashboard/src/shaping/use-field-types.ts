import { useRead } from '../session/requests.js';
import { isObject, type FieldTypes } from './conditions.js';

function fieldsIn(value: unknown, path: string): [string, string][] {
  if (isObject(value))
    return Object.entries(value).flatMap(([key, inner]) => fieldsIn(inner, path ? `${path}.${key}` : key));
  return value === null ? [] : [[path, typeof value]];
}

/** The fields that a filter on these events can test. */
export function useFieldTypes(account: string, events: string[], enabled: boolean): FieldTypes {
  const latest = useRead(
    ['latest bodies', account, events],
    (client) => client.previewEndpoint(account, { event_types: events }),
    { enabled, once: true },
  );
  return new Map(latest.data?.data.flatMap(({ body }) => fieldsIn(body, '')));
}
