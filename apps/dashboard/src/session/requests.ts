import type { Client } from '#client/rest';
import { useMutation, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useSession } from './session.js';

/** How often a list reads itself again while its tab is in view. */
export const LIVE_MS = 5000;

interface ReadOptions<Data> {
  enabled?: boolean;
  refreshMs?: number | ((data: Data | undefined) => number | false);
  /** Keeps the last answer on the page while the next loads, where a blank would make the page jump. */
  keepLast?: boolean;
  /** Read when it is first shown, with time for a long count, and neither refreshed nor kept afterwards. */
  once?: boolean;
}

/** Reads from the API. `key` names the read and everything it depends on. */
export function useRead<Data>(
  key: readonly unknown[],
  read: (client: Client) => Promise<Data>,
  { enabled, refreshMs, keepLast, once }: ReadOptions<Data> = {},
): UseQueryResult<Data> {
  const { client, patientClient } = useSession();
  return useQuery<Data>({
    queryKey: key,
    queryFn: () => read(once ? patientClient : client),
    enabled,
    ...(once && { staleTime: 'static', gcTime: 0 }),
    placeholderData: keepLast ? (last) => last : undefined,
    refetchInterval: ({ state }) => {
      // A read that has never worked waits for "Try again", so that its error does not flicker.
      if (state.data === undefined) return false;
      return typeof refreshMs === 'function' ? refreshMs(state.data) : refreshMs;
    },
  });
}

/** A read that keeps itself up to date. */
export const useLive: typeof useRead = (key, read, options) => useRead(key, read, { ...options, refreshMs: LIVE_MS });

export interface ReadOnClick<Data> {
  /** Gives undefined if the read failed, and `error` then says why. */
  read: () => Promise<Data | undefined>;
  data: Data | undefined;
  error: Error | null;
  isPending: boolean;
}

/** For what is an event to read. It is read only when `read` is called, and is never refreshed or cached. */
export function useReadOnClick<Data>(read: (client: Client) => Promise<Data>): ReadOnClick<Data> {
  const { patientClient } = useSession();
  const { mutateAsync, data, error, isPending } = useMutation({ mutationFn: () => read(patientClient), gcTime: 0 });
  return { read: () => mutateAsync().catch(() => undefined), data, error, isPending };
}
