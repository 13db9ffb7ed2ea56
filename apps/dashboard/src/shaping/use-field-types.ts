import { useEventTypes } from '../event-types/use-event-types.js';
import { useRead } from '../session/requests.js';
import { isObject, type FieldTypes } from './conditions.js';

function fieldsIn(value: unknown, path: string): [string, string][] {
  if (isObject(value))
    return Object.entries(value).flatMap(([key, inner]) => fieldsIn(inner, path ? `${path}.${key}` : key));
  return value === null ? [] : [[path, typeof value]];
}

/** The fields that a filter on these events can test: the catalogue's, and any others that the last messages had. */
export function useFieldTypes(account: string, events: string[], enabled: boolean): FieldTypes {
  const latest = useRead(
    ['latest bodies', account, events],
    (client) => client.previewEndpoint(account, { event_types: events }),
    { enabled, once: true },
  );
  const chosen = useEventTypes().data?.filter(({ name }) => events.includes(name)) ?? [];
  const described = chosen.flatMap(({ fields }) =>
    fields.flatMap(({ path, types }): [string, string | undefined][] => {
      const [type, another] = types.filter((one) => one !== 'null');
      if (type === 'object' || type === 'array' || path.includes('*')) return [];
      // A filter on a list tests its items.
      return [[`data.${path.replaceAll('[]', '')}`, another ? undefined : type]];
    }),
  );
  const seen = latest.data?.data.flatMap(({ body }) => fieldsIn(body, '')) ?? [];
  return new Map([['event', 'string'], ...seen, ...described]);
}
