import type { Account } from '#client/rest';
import { useState, type ReactNode } from 'react';
import node from '../../../../examples/express-receiver.mjs?raw';
import go from '../../../../examples/go-receiver.go?raw';
import python from '../../../../examples/python-receiver.py?raw';
import { useEndpoints } from '../accounts/use-account.js';
import { useMay } from '../session/session.js';
import { SecretField } from '../signing/secret-field.js';
import { useSecret, type SecretOwner } from '../signing/use-secret.js';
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
      {configures && <StandardWebhooks account={account} />}
    </Card>
  );
}

function StandardWebhooks({ account }: { account: Account }): ReactNode {
  const withOwn = (useEndpoints(account.id).data ?? []).filter(({ has_secret }) => has_secret);
  return (
    <div className="stack">
      <h3>Or use a Standard Webhooks library</h3>
      <CodeForSecret
        key={account.updated_at}
        owner={{ account }}
        name={withOwn.length > 0 ? 'the account’s secret' : 'my secret'}
      />
      {withOwn.map((endpoint) => (
        <CodeForSecret key={endpoint.etag} owner={{ account, endpoint }} name={`the secret of ${endpoint.url}`} />
      ))}
      <p className="muted small">The code depends on a secret’s form, so showing it reads that secret.</p>
    </div>
  );
}

function CodeForSecret({ owner, name }: { owner: SecretOwner; name: string }): ReactNode {
  const { read, data, error, isPending } = useSecret(owner);
  return (
    <div className="stack tight" role="group" aria-label={`Code for ${name}`}>
      {data ? (
        <StandardCode secret={data.secret} name={name} />
      ) : (
        <div className="row">
          <Button compact wrap busy={isPending} onClick={() => void read()}>
            Show the code for {name}
          </Button>
        </div>
      )}
      <Refusal error={error} />
    </div>
  );
}

function StandardCode({ secret, name }: { secret: string; name: string }): ReactNode {
  const standard = standardSecret(secret);
  return (
    <>
      <p className="muted">
        <strong>For {name}.</strong>{' '}
        {standard === secret
          ? 'These libraries take it as it is. In Node.js:'
          : 'It is not in the form that these libraries expect. In Node.js, this works with it:'}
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
