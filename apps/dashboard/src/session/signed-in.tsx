import { ApiError, ConnectionError } from '#client/rest';
import {
  focusManager,
  MutationCache,
  QueryCache,
  QueryClient,
  QueryClientProvider,
  useQuery,
} from '@tanstack/react-query';
import { useMemo, useState, useSyncExternalStore, type ReactNode } from 'react';
import { MINUTE } from '../text/format.js';
import { OutcomeDialogs } from '../ui/outcome-dialog.js';
import { Failure, Loading } from '../ui/states.js';
import { createClients } from './clients.js';
import type { Credential } from './credential.js';
import { getCredential, markRefused, onCredentialChange } from './current-credential.js';
import { SessionContext } from './session.js';
import { describeRefusal, PRODUCER_KEY } from './sign-in-wording.js';
import { Gate, SignIn } from './sign-in.js';

// By itself the library notices only a tab that comes into view, not a move between two windows that are both visible.
focusManager.setEventListener((onFocus) => {
  const listener = (): void => onFocus();
  addEventListener('visibilitychange', listener);
  addEventListener('focus', listener);
  return () => {
    removeEventListener('visibilitychange', listener);
    removeEventListener('focus', listener);
  };
});

/** Shows its children once a key works, and the way to a working key otherwise. */
export function SignedIn({ children }: { children: ReactNode }): ReactNode {
  const credential = useSyncExternalStore(onCredentialChange, getCredential);
  if (!credential) return <SignIn />;
  return (
    <WithKey key={credential.key} credential={credential}>
      {children}
    </WithKey>
  );
}

/** Each key has a cache of its own, so nothing read with one is shown to the next. */
function WithKey({ credential, children }: { credential: Credential; children: ReactNode }): ReactNode {
  const [refused, setRefused] = useState<ApiError>();
  const [clients] = useState(() => createClients(credential.key));
  const [queries] = useState(() =>
    createCache((error) => {
      markRefused(credential);
      setRefused(error);
    }),
  );
  const me = useQuery(
    { queryKey: ['me'], queryFn: () => clients.client.getMe(), refetchInterval: MINUTE, enabled: !refused },
    queries,
  );
  const session = useMemo(() => me.data && { ...clients, me: me.data }, [clients, me.data]);

  if (refused) return <SignIn trouble={describeRefusal(credential.from, refused.problem.reason)} />;
  if (me.error instanceof ApiError && me.error.status === 403) return <SignIn trouble={PRODUCER_KEY} />;
  if (!session)
    return <Gate>{me.error ? <Failure error={me.error} onRetry={() => void me.refetch()} /> : <Loading />}</Gate>;
  return (
    <QueryClientProvider client={queries}>
      <SessionContext value={session}>
        <OutcomeDialogs>{children}</OutcomeDialogs>
      </SessionContext>
    </QueryClientProvider>
  );
}

/** A request that used up its deadline is not one: asking again would keep the page silent for as long again. */
function mayBeAHiccup(error: Error): boolean {
  if (error instanceof ApiError) return error.status >= 500;
  return !(error instanceof ConnectionError && error.cause instanceof DOMException);
}

function createCache(onRefused: (error: ApiError) => void): QueryClient {
  const onError = (error: Error): void => {
    if (error instanceof ApiError && error.status === 401) onRefused(error);
  };
  return new QueryClient({
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({ onError }),
    defaultOptions: {
      queries: {
        // Components that mount a moment apart share one request.
        staleTime: 2000,
        refetchOnWindowFocus: 'always',
        retry: (failures, error) => failures < 1 && mayBeAHiccup(error),
        // The browser's idea of "offline" says nothing about a server on this machine, and would hold requests silently.
        networkMode: 'always',
      },
      mutations: { networkMode: 'always' },
    },
  });
}
