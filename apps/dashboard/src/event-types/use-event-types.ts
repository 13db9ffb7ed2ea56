import type { EventTypeDefinition } from '#client/rest';
import type { UseQueryResult } from '@tanstack/react-query';
import { useRead } from '../session/requests.js';

export function useEventTypes(): UseQueryResult<EventTypeDefinition[]> {
  return useRead(['event-types'], (client) => client.listEventTypes());
}
