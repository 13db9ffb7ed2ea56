import { ApiError, newIdempotencyKey, type Client } from '#client/rest';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { useShowOutcome } from '../ui/outcome-dialog.js';
import { Refusal } from '../ui/states.js';
import { useSession } from './session.js';
import { StaleError } from './stale.js';

export interface Write<Result, Input> {
  /** Does nothing while an earlier call is under way. */
  mutate: (input: Input) => void;
  isPending: boolean;
  error: Error | null;
  data: Result | undefined;
}

interface WriteOptions {
  /** For a route that takes no `If-Match`: reads whether what the dialog shows still holds. */
  stillHolds?: (client: Client) => Promise<boolean>;
}

const EARLIER_TRY_ARRIVED =
  'Your earlier try reached us after all, with what you had entered then. Close this to see what it did, or try again to do this as well.';

/**
 * Changes something, and is done once whatever is on the page has been read again.
 * It has a deadline. A try after a lost answer has the same idempotency key, so the change is made once and its first
 * answer comes back. Hand the result to a `FormDialog`, which shows any refusal, a stale one included.
 */
export function useWrite<Result, Input = void>(
  write: (client: Client, input: Input) => Promise<Result>,
  onDone?: (result: Result) => void,
  { stillHolds }: WriteOptions = {},
): Write<Result, Input> {
  const { client, patientClient } = useSession();
  const queries = useQueryClient();
  const showOutcome = useShowOutcome();
  // `isPending` changes only with the next render, which the second press of a double click can come before.
  const underWay = useRef(false);
  const onPage = useRef(false);
  useEffect(() => {
    onPage.current = true;
    return () => void (onPage.current = false);
  }, []);

  const unansweredKey = useRef<string>(undefined);
  async function send(input: Input): Promise<Result> {
    const key = unansweredKey.current ?? newIdempotencyKey();
    const repeated = key === unansweredKey.current;
    // A repeat could take its own earlier try for someone else's change.
    if (!repeated && stillHolds && !(await stillHolds(client))) throw new StaleError();
    unansweredKey.current = undefined;
    try {
      return await write(patientClient.withIdempotencyKey(key), input);
    } catch (failure) {
      if (repeated && failure instanceof ApiError && failure.status === 422)
        throw new Error(EARLIER_TRY_ARRIVED, { cause: failure });
      if (!isAnswer(failure)) unansweredKey.current = key;
      throw failure;
    }
  }

  const { mutate, isPending, error, data } = useMutation({
    mutationFn: send,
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

/** Whether the server has said what became of the request. A 5xx may be a proxy's, and the others mean "not yet". */
function isAnswer(failure: unknown): boolean {
  return failure instanceof ApiError && failure.status < 500 && failure.status !== 429 && failure.retryAfterMs === null;
}
