import type { Account } from '#client/rest';
import { useState, type ReactNode } from 'react';
import node from '../../../../examples/express-receiver.mjs?raw';
import go from '../../../../examples/go-receiver.go?raw';
import python from '../../../../examples/python-receiver.py?raw';
import { useMay } from '../session/session.js';
import { SecretField } from '../signing/secret-field.js';
import { useSecret } from '../signing/use-secret.js';
import { Button } from '../ui/button.js';
import { Code } from '../ui/code.js';
import { Segments, type Option } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { Refusal } from '../ui/states.js';
import { standardSecret, standardSnippet } from './standard-secret.js';

/** The files that the test suite runs against real deliveries, so what a customer copies is known to work. */
const SNIPPETS = { node, python, go };

const LANGUAGES: Option<keyof typeof SNIPPETS>[] = [
  { value: 'node', label: 'Node.js' },
  { value: 'python', label: 'Python' },
  { value: 'go', label: 'Go' },
];

export function SnippetCard({ account }: { account: Account }): ReactNode {
  const [language, setLanguage] = useState<keyof typeof SNIPPETS>('node');
  const configures = useMay('configure');
  return (
    <Card
      title="Verify the signature"
      actions={<Segments label="Language" value={language} options={LANGUAGES} onChange={setLanguage} />}
    >
      <p className="muted">
        <code>X-PdfRelay-Signature</code> is the HMAC-SHA256 of the body, in hex, keyed with your secret. Answer 401 if
        it does not match. Otherwise answer 200 at once, and do the work afterwards.
      </p>
      <Code text={SNIPPETS[language]} what="the code" syntax="script" />
      {configures && <StandardWebhooks key={account.updated_at} account={account} />}
    </Card>
  );
}

function StandardWebhooks({ account }: { account: Account }): ReactNode {
  const { read, data, error, isPending } = useSecret({ account });
  return (
    <div className="stack tight">
      <h3>Or use a Standard Webhooks library</h3>
      {data ? (
        <StandardCode secret={data.secret} />
      ) : (
        <div className="row">
          <Button compact busy={isPending} onClick={() => void read()}>
            Show the code for my secret
          </Button>
          <span className="muted small">The code depends on the secret’s form, so this reads the secret.</span>
        </div>
      )}
      <Refusal error={error} />
    </div>
  );
}

function StandardCode({ secret }: { secret: string }): ReactNode {
  const standard = standardSecret(secret);
  return (
    <>
      <p className="muted">
        {standard === secret
          ? 'These libraries take your secret as it is. In Node.js:'
          : 'Your secret is not in the form that these libraries expect. In Node.js, this works with it:'}
      </p>
      <Code text={standardSnippet(secret)} what="the Standard Webhooks code" syntax="script" />
      {standard !== secret && (
        <>
          <p className="muted">In any other language, give the library this form of the secret:</p>
          <SecretField read={() => Promise.resolve(standard)} what="the Standard Webhooks form" />
        </>
      )}
    </>
  );
}
