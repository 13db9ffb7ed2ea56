import { useMemo, type ReactNode } from 'react';
import { highlight, type Syntax } from '../text/highlight.js';
import { CopyButton } from './copy.js';

interface CodeProps {
  text: string;
  what: string;
  syntax?: Syntax;
}

export function Code({ text, what, syntax = 'text' }: CodeProps): ReactNode {
  const tokens = useMemo(
    () =>
      highlight(text, syntax).map((token, index) =>
        token.kind ? (
          <span key={index} className={`token-${token.kind}`}>
            {token.text}
          </span>
        ) : (
          token.text
        ),
      ),
    [text, syntax],
  );
  return (
    <div className={syntax === 'text' ? 'code' : 'code unwrapped'}>
      <pre tabIndex={0} role="group" aria-label={what}>
        {tokens}
      </pre>
      <CopyButton text={text} what={what} />
    </div>
  );
}

export function Json({ value, what }: { value: unknown; what: string }): ReactNode {
  return <Code text={JSON.stringify(value, null, 2)} what={what} syntax="json" />;
}
