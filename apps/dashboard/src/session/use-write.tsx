import type { Client } from '#client/rest';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { useShowOutcome } from '../ui/outcome-dialog.js';
import { Refusal } from '../ui/states.js';
import { useSession } from './session.js';

export interface Write<Result, Input> {
  /** Does nothing while an earlier call is under way. */
  mutate: (input: Input) => void;
  isPending: boolean;
  error: Error | null;
  data: Result | undefined;
}

/** Changes something, and is done once whatever is on the page has been read again. */
export function useWrite<Result, Input = void>(
  write: (client: Client, input: Input) => Promise<Result>,
  onDone?: (result: Result) => void,
): Write<Result, Input> {
  const { client } = useSession();
  const queries = useQueryClient();
  const showOutcome = useShowOutcome();
  // `isPending` changes only with the next render, which the second press of a double click can come before.
  const underWay = useRef(false);
  const onPage = useRef(false);
  useEffect(() => {
    onPage.current = true;
    return () => void (onPage.current = false);
  }, []);

  const { mutate, isPending, error, data } = useMutation({
    mutationFn: (input: Input) => write(client, input),
    onSuccess: async (result) => {
      await queries.invalidateQueries();
      onDone?.(result);
    },
    onError: (failure) => {
      // The change may have been made although its answer was lost, or have been refused because the page is stale.
      void queries.invalidateQueries();
      if (onPage.current) return;
      showOutcome({ title: 'There was a problem with your last change', body: <Refusal error={failure} /> });
    },
    onSettled: () => void (underWay.current = false),
  });

  return {
    mutate: (input) => {
      if (underWay.current) return;
      underWay.current = true;
      mutate(input);
    },
    isPending,
    error,
    data,
  };
}
