import type { Endpoint } from '#client/rest';
import type { ReactNode } from 'react';
import { ExpiryNotice } from '../credentials/certificates.js';
import { paths } from '../navigation/paths.js';
import { PauseNotice } from '../pause/pause-notice.js';
import { ButtonLink } from '../ui/button.js';
import { Time } from '../ui/time.js';
import { Notice } from '../ui/tone.js';
import { useAccount } from './use-account.js';

const MOST_NAMED = 2;

export const NAMES_STAY = 'Its older events hold names of the account, its keys or its links, which cannot be erased.';

/** What stops sending: the account is closed or paused, or one of `endpoints` is paused or has a certificate that runs out. */
export function AccountNotices({ account, endpoints = [] }: { account: string; endpoints?: Endpoint[] }): ReactNode {
  const { data } = useAccount(account);
  if (!data) return null;
  if (data.closed_at !== null) {
    return (
      <Notice
        tone="plain"
        icon="ban"
        title={
          <>
            This account was closed on <Time at={data.closed_at} />
          </>
        }
      >
        Nothing is sent, and new messages are skipped.{' '}
        {data.erased_at === null
          ? 'Its payloads, URLs, secrets and saved names are being erased.'
          : 'Its payloads, URLs, secrets and saved names have been erased.'}{' '}
        Its history stays. {data.names_in_history && NAMES_STAY}
      </Notice>
    );
  }
  const paused = endpoints.filter((endpoint) => endpoint.enabled && endpoint.paused);
  const settings = <ButtonLink to={paths.settings(account)}>Go to settings</ButtonLink>;
  return (
    <>
      <PauseNotice account={data} />
      {paused.length > MOST_NAMED ? (
        <Notice tone="warn" icon="pause" title={`${paused.length} endpoints are paused`} action={settings}>
          Their deliveries wait, and none is lost.
        </Notice>
      ) : (
        paused.map((endpoint) => <PauseNotice key={endpoint.id} account={data} endpoint={endpoint} />)
      )}
      <ExpiryNotice account={account} endpoints={endpoints} />
    </>
  );
}
