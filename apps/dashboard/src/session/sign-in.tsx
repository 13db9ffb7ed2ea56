import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { paths } from '../navigation/paths.js';
import { Brand } from '../shell/brand.js';
import { Button } from '../ui/button.js';
import { TextField } from '../ui/fields.js';
import { looksLikeKey, setCredential } from './credential.js';

const WORDING = {
  none: {
    title: 'Sign in',
    advice: 'Open Settings → Webhooks in pdfRelay to get a link that signs you in, or paste an API key.',
  },
  'link-expired': {
    title: 'This link has expired',
    advice:
      'Dashboard links work only for a short time. Open Settings → Webhooks in pdfRelay again for a new one, or paste an API key.',
  },
  'key-refused': {
    title: 'That key does not work',
    advice: 'It is mistyped, or has been revoked. Paste the whole key, or ask whoever gave it to you for a new one.',
  },
  'producer-key': {
    title: 'That key can only publish',
    advice: 'A producer key cannot open the dashboard. Paste an account, support, auditor or admin key.',
  },
};

export function Gate({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="gate">
      <div className="brand">
        <Brand />
      </div>
      <div className="card">{children}</div>
    </main>
  );
}

export function SignIn({ trouble = 'none' }: { trouble?: keyof typeof WORDING }): ReactNode {
  const [text, setText] = useState('');
  const [error, setError] = useState<string>();
  const { title, advice } = WORDING[trouble];

  function submit(): void {
    const key = text.trim();
    if (!looksLikeKey(key))
      return setError('A key is one line of plain letters, digits and punctuation. Copy it again.');
    setCredential({ key, from: 'form' });
  }

  return (
    <Gate>
      <title>{`${title} · pdfRelay Webhooks`}</title>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <div className="stack tight" role={trouble === 'none' ? undefined : 'alert'}>
          <h1>{title}</h1>
          <p className="muted">{advice}</p>
        </div>
        <TextField
          label="API key"
          type="password"
          required
          autoFocus={trouble !== 'link-expired'}
          hint="It is forgotten when you close the dashboard."
          error={error}
          value={text}
          onChange={setText}
        />
        <Button type="submit" look="primary">
          Sign in
        </Button>
        <p className="muted small">
          You need no key to <Link to={paths.checkReceipt}>check a receipt</Link>.
        </p>
      </form>
    </Gate>
  );
}
