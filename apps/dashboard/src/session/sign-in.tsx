import { useState, type ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { lookOf } from '../embedding/look.js';
import { paths } from '../navigation/paths.js';
import { serverSetting } from '../navigation/service-address.js';
import { Brand } from '../shell/brand.js';
import { Button } from '../ui/button.js';
import { TextField } from '../ui/fields.js';
import { looksLikeKey } from './credential.js';
import { getCredential, setCredential } from './current-credential.js';
import { NO_KEY, type Wording } from './sign-in-wording.js';

export function Gate({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="gate">
      {!lookOf(getCredential()).embedded && (
        <div className="brand">
          <Brand />
        </div>
      )}
      <div className="card">{children}</div>
    </main>
  );
}

export function SignIn({ trouble }: { trouble?: Wording }): ReactNode {
  const { title, advice } = trouble ?? NO_KEY;
  const { embedded, returnUrl } = lookOf(getCredential());
  return (
    <Gate>
      <title>{`${title} · pdfRelay Webhooks`}</title>
      <div className="stack">
        <div className="stack tight" role={trouble && 'alert'}>
          <h1>{title}</h1>
          <p className="muted">{advice}</p>
        </div>
        {returnUrl && (
          // It names the host and waits for a click, since anyone can write a link.
          <a className="button primary wrap" href={returnUrl.href} target="_top">
            Back to {returnUrl.host}
          </a>
        )}
        {!returnUrl && !embedded && <WaysIn />}
      </div>
    </Gate>
  );
}

function WaysIn(): ReactNode {
  const [text, setText] = useState('');
  const [error, setError] = useState<string>();
  const { pathname, search } = useLocation();
  const fromLink = getCredential()?.from === 'link';
  const staffSignIn = fromLink ? undefined : serverSetting('staff-sign-in');

  function submit(): void {
    const key = text.trim();
    if (!looksLikeKey(key))
      return setError('A key is one line of plain letters, digits and punctuation. Copy it again.');
    setCredential({ key, from: 'form' });
  }

  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      {staffSignIn && (
        <>
          <a
            className="button primary wrap"
            href={`${staffSignIn}?page=${encodeURIComponent(pathname + search)}`}
            target="_top"
          >
            Staff: sign in with your company account
          </a>
          <p className="or muted small">or</p>
        </>
      )}
      <TextField
        label="API key"
        type="password"
        required
        autoFocus={!fromLink && !staffSignIn}
        hint="It is forgotten when you close the dashboard."
        error={error}
        value={text}
        onChange={setText}
      />
      <Button type="submit" look={staffSignIn ? undefined : 'primary'}>
        Sign in
      </Button>
      <p className="muted small">
        You need no key to <Link to={paths.checkReceipt}>check a receipt</Link>.
      </p>
    </form>
  );
}
