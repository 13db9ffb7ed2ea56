import { useState, type ReactNode } from 'react';
import node from '../../../../examples/express-receiver.mjs?raw';
import go from '../../../../examples/go-receiver.go?raw';
import python from '../../../../examples/python-receiver.py?raw';
import { Code } from '../ui/code.js';
import { Segments, type Option } from '../ui/fields.js';
import { Card } from '../ui/page.js';

/** The files that the test suite runs against real deliveries, so what a customer copies is known to work. */
const SNIPPETS = { node, python, go };

const LANGUAGES: Option<keyof typeof SNIPPETS>[] = [
  { value: 'node', label: 'Node.js' },
  { value: 'python', label: 'Python' },
  { value: 'go', label: 'Go' },
];

export function SnippetCard(): ReactNode {
  const [language, setLanguage] = useState<keyof typeof SNIPPETS>('node');
  return (
    <Card
      title="Verify the signature"
      actions={<Segments label="Language" value={language} options={LANGUAGES} onChange={setLanguage} />}
    >
      <p className="muted">
        <code>X-PdfRelay-Signature</code> is the HMAC-SHA256 of the body, in hex, keyed with your secret. Answer 401 if
        it does not match. Otherwise answer 200 at once, and do the work afterwards. Standard Webhooks libraries verify
        with the same secret.
      </p>
      <Code text={SNIPPETS[language]} what="the code" syntax="script" />
    </Card>
  );
}
