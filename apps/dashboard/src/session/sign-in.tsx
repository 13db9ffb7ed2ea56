import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { paths } from '../navigation/paths.js';
import { Brand } from '../shell/brand.js';
import { Button } from '../ui/button.js';
import { TextField } from '../ui/fields.js';
import { looksLikeKey } from './credential.js';
import { getCredential, setCredential } from './current-credential.js';
import { NO_KEY, type Wording } from './sign-in-wording.js';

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

export function SignIn({ trouble }: { trouble?: Wording }): ReactNode {
  const [text, setText] = useState('');
  const [error, setError] = useState<string>();
  const { title, advice } = trouble ?? NO_KEY;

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
        <div className="stack tight" role={trouble && 'alert'}>
          <h1>{title}</h1>
          <p className="muted">{advice}</p>
        </div>
        <TextField
          label="API key"
          type="password"
          required
          autoFocus={getCredential()?.from !== 'link'}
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
