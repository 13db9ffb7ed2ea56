import { ApiError, ConnectionError } from '#client/rest';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { isArchiveTrouble } from '../archive/archive-trouble.js';
import { isStale } from '../session/stale.js';
import { sentence } from '../text/format.js';
import { Button } from './button.js';
import { plainWords, refusedFields } from './field-errors.js';
import { Icon, type IconName } from './icon.js';
import { Time } from './time.js';
import { Notice } from './tone.js';

interface EmptyProps {
  icon: IconName;
  title: string;
  action?: ReactNode;
  /** Where it is not inside a card already. */
  framed?: boolean;
  children: ReactNode;
}

export function Empty({ icon, title, action, framed, children }: EmptyProps): ReactNode {
  return (
    <div className={framed ? 'card empty' : 'empty'}>
      <Icon name={icon} />
      <strong>{title}</strong>
      <p className="muted">{children}</p>
      {action}
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <div className="loading" role="status">
      <span className="unseen">Loading…</span>
      <i />
      <i />
      <i />
    </div>
  );
}

export function describeError(error: Error): string {
  if (isArchiveTrouble(error)) return sentence(error.message);
  if (error instanceof ConnectionError) return 'The server did not answer. Check your connection, then try again.';
  if (error instanceof ApiError && error.status < 500 && error.retryAfterMs !== null)
    return 'We are busy with earlier requests. Try again in a moment.';
  if (error instanceof ApiError && error.status >= 500)
    return 'Something went wrong on our side. Try again in a moment.';
  if (isStale(error))
    return 'This has changed since you opened it, so nothing was done. Close this to see how it stands now.';
  const plain = refusedFields(error).map(plainWords);
  return plain.length > 0 && !plain.includes(undefined) ? plain.join(' ') : sentence(error.message);
}

export function StartLink(): ReactNode {
  return (
    <Link className="button" to="/">
      Go to the start page
    </Link>
  );
}

/** A read that failed. Asking again is offered only when the answer could change. */
export function Failure({ error, onRetry }: { error: Error; onRetry: () => void }): ReactNode {
  const status = error instanceof ApiError ? error.status : null;
  const lasting = status !== null && status < 500 && status !== 429;
  return (
    <div role="alert">
      <Empty
        icon={status === 404 ? 'search' : 'alert'}
        title={status === 404 ? 'Not found' : 'This could not be loaded'}
        action={
          lasting ? (
            <StartLink />
          ) : (
            <Button icon="retry" onClick={onRetry}>
              Try again
            </Button>
          )
        }
      >
        {describeError(error)}
      </Empty>
    </div>
  );
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  /** For content that is not inside a card already. */
  framed?: boolean;
  children: (data: Data) => ReactNode;
}

/** The loading and error states of a read. When a refresh fails, what was loaded stays, with a warning. */
export function Loaded<Data>({ query, framed, children }: LoadedProps<Data>): ReactNode {
  const { data, error } = query;
  if (data === undefined) {
    const state = error ? <Failure error={error} onRetry={() => void query.refetch()} /> : <Loading />;
    return framed ? <div className="card">{state}</div> : state;
  }
  return (
    <>
      {error && (
        <Notice tone="warn" role="status" title="This may be out of date">
          It was last read on <Time at={new Date(query.dataUpdatedAt).toISOString()} />. {describeError(error)}
        </Notice>
      )}
      {children(data)}
    </>
  );
}

/** A write that failed. */
export function Refusal({ error }: { error: Error | null }): ReactNode {
  return (
    error && (
      <Notice tone="bad" role="alert">
        {describeError(error)}
      </Notice>
    )
  );
}
