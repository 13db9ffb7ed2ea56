import { ApiError, ConnectionError } from '#client/rest';
import {
  focusManager,
  keepPreviousData,
  MutationCache,
  QueryCache,
  QueryClient,
  QueryClientProvider,
  useQuery,
} from '@tanstack/react-query';
import { useEffect, useMemo, useState, useSyncExternalStore, type ReactNode } from 'react';
import { useRenewal } from '../embedding/use-renewal.js';
import { MINUTE } from '../text/format.js';
import { OutcomeDialogs } from '../ui/outcome-dialog.js';
import { Failure, Loading } from '../ui/states.js';
import { createClients } from './clients.js';
import type { Credential } from './credential.js';
import { getCompanyRefusal, getCredential, markRefused, onCredentialChange } from './current-credential.js';
import { SessionContext } from './session.js';
import { describeCompanyRefusal, describeRefusal, PRODUCER_KEY, PROVISIONER_KEY } from './sign-in-wording.js';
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
  const refusal = useSyncExternalStore(onCredentialChange, getCompanyRefusal);
  if (!credential) return <SignIn trouble={refusal === null ? undefined : describeCompanyRefusal(refusal)} />;
  return (
    <WithKey key={credential.firstKey ?? credential.key} credential={credential}>
      {children}
    </WithKey>
  );
}

/** Each key has a cache of its own, so nothing read with one is shown to the next, unless that renews it. */
function WithKey({ credential, children }: { credential: Credential; children: ReactNode }): ReactNode {
  const { key } = credential;
  const [refused, setRefused] = useState<ApiError>();
  const [keyInUse, setKeyInUse] = useState(key);
  if (key !== keyInUse) {
    setKeyInUse(key);
    setRefused(undefined);
  }
  useEffect(() => refused && markRefused(credential), [refused, credential]);
  const clients = useMemo(() => createClients(key), [key]);
  const [queries] = useState(() => createCache(setRefused));
  const me = useQuery(
    {
      queryKey: ['me', key],
      queryFn: () => clients.client.getMe(),
      placeholderData: keepPreviousData,
      refetchInterval: MINUTE,
      enabled: !refused,
    },
    queries,
  );
  useRenewal(credential, me.data, refused?.problem.reason === 'expired');
  const session = useMemo(() => me.data && { ...clients, me: me.data }, [clients, me.data]);

  if (refused) return <SignIn trouble={describeRefusal(credential.from, refused.problem.reason)} />;
  if (me.error instanceof ApiError && me.error.status === 403) return <SignIn trouble={PRODUCER_KEY} />;
  if (me.data?.role === 'provisioner') return <SignIn trouble={PROVISIONER_KEY} />;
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
