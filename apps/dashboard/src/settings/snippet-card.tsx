import { useState, type ReactNode } from 'react';
import node from '../../../../examples/express-receiver.mjs?raw';
import go from '../../../../examples/go-receiver.go?raw';
import python from '../../../../examples/python-receiver.py?raw';
import { Code } from '../ui/code.js';
import { Segments, type Option } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { SecretField } from './secret-field.js';
import { standardSecret, standardSnippet } from './standard-secret.js';
import { useSecret } from './use-secret.js';

/** The files that the test suite runs against real deliveries, so what a customer copies is known to work. */
const SNIPPETS = { node, python, go };

const LANGUAGES: Option<keyof typeof SNIPPETS>[] = [
  { value: 'node', label: 'Node.js' },
  { value: 'python', label: 'Python' },
  { value: 'go', label: 'Go' },
];

export function SnippetCard({ account }: { account: string }): ReactNode {
  const [language, setLanguage] = useState<keyof typeof SNIPPETS>('node');
  const secret = useSecret(account).data?.secret;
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
      {secret !== undefined && <StandardWebhooks secret={secret} />}
    </Card>
  );
}

function StandardWebhooks({ secret }: { secret: string }): ReactNode {
  const standard = standardSecret(secret);
  return (
    <div className="stack tight">
      <h3>Or use a Standard Webhooks library</h3>
      <p className="muted">
        {standard === secret
          ? 'These libraries take your secret as it is. In Node.js:'
          : 'Your secret is not in the form that these libraries expect. In Node.js, this works with it:'}
      </p>
      <Code text={standardSnippet(secret)} what="the Standard Webhooks code" syntax="script" />
      {standard !== secret && (
        <>
          <p className="muted">In any other language, give the library this form of the secret:</p>
          <SecretField key={standard} secret={standard} what="the Standard Webhooks form" />
        </>
      )}
    </div>
  );
}
