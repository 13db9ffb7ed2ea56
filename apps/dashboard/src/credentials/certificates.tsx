import type { Endpoint } from '#client/rest';
import type { ReactNode } from 'react';
import { paths } from '../navigation/paths.js';
import { plural, shortUrl } from '../text/format.js';
import { ButtonLink } from '../ui/button.js';
import { Time } from '../ui/time.js';
import { Notice } from '../ui/tone.js';
import type { SavedTls } from './drafts.js';
import { findExpiries } from './expiry.js';

export function Certificates({ tls }: { tls: NonNullable<SavedTls> }): ReactNode {
  return (
    <div className="muted small">
      {tls.expires_at && (
        <p>
          Presents <code>{tls.subject}</code>, valid until <Time at={tls.expires_at} toMinute />
        </p>
      )}
      {tls.authority && (
        <p>
          Trusts <code>{tls.authority.subject}</code>, valid until <Time at={tls.authority.expires_at} toMinute />
        </p>
      )}
    </div>
  );
}

/** For the endpoint's own place in Settings. */
export function ExpiryWarning({ endpoint }: { endpoint: Endpoint }): ReactNode {
  const [first, second] = findExpiries([endpoint]);
  if (!first) return null;
  return (
    <Notice tone={first.over ? 'bad' : 'warn'} title={`Its ${first.what} ${first.when}`}>
      {second && `Its ${second.what} ${second.when}. `}
      Connections fail with an expired certificate. Replace it under Edit → Mutual TLS.
    </Notice>
  );
}

/** For the head of a page. It names only the earliest, since many endpoints may share one certificate. */
export function ExpiryNotice({ account, endpoints }: { account: string; endpoints: Endpoint[] }): ReactNode {
  const [first, ...others] = findExpiries(endpoints.filter(({ enabled }) => enabled));
  if (!first) return null;
  return (
    <Notice
      tone={first.over ? 'bad' : 'warn'}
      title={`The ${first.what} for ${shortUrl(first.endpoint.url)} ${first.when}`}
      action={<ButtonLink to={paths.settings(account)}>Go to settings</ButtonLink>}
    >
      <p>
        Connections fail after <Time at={first.at} toMinute /> unless it is replaced.
        {others.length > 0 &&
          ` ${plural(others.length, 'more certificate needs', 'more certificates need')} replacing too.`}
      </p>
    </Notice>
  );
}
