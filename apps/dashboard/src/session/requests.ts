import type { Client } from '#client/rest';
import {
  useMutation,
  useQuery,
  useQueryClient,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useSession } from './session.js';

/** How often a list reads itself again while its tab is in view. */
export const LIVE_MS = 5000;

interface ReadOptions<Data> {
  enabled?: boolean;
  refreshMs?: number | ((data: Data | undefined) => number | false);
  /** Keeps the last answer on the page while the next loads, where a blank would make the page jump. */
  keepLast?: boolean;
}

/** Reads from the API. `key` names the read and everything it depends on. */
export function useRead<Data>(
  key: readonly unknown[],
  read: (client: Client) => Promise<Data>,
  { enabled, refreshMs, keepLast }: ReadOptions<Data> = {},
): UseQueryResult<Data> {
  const { client } = useSession();
  return useQuery<Data>({
    queryKey: key,
    queryFn: () => read(client),
    enabled,
    placeholderData: keepLast ? (last) => last : undefined,
    refetchInterval: ({ state }) => {
      // A read that has never worked waits for "Try again", so that its error does not flicker.
      if (state.data === undefined) return false;
      return typeof refreshMs === 'function' ? refreshMs(state.data) : refreshMs;
    },
  });
}

/** Changes something, and is done once whatever is on the page has been read again. */
export function useWrite<Result, Input = void>(
  write: (client: Client, input: Input) => Promise<Result>,
  onDone?: (result: Result) => void,
): UseMutationResult<Result, Error, Input> {
  const { client } = useSession();
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (input: Input) => write(client, input),
    onSuccess: async (result) => {
      await queries.invalidateQueries();
      onDone?.(result);
    },
  });
}
