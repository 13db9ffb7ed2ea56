import type { ReactNode } from 'react';
import { Code } from '../ui/code.js';
import { Notice } from '../ui/tone.js';
import type { Verdict } from './check-receipt.js';

export function VerdictView({ verdict }: { verdict: Verdict }): ReactNode {
  if (verdict.is !== 'genuine') {
    const refused = verdict.is === 'refused';
    return (
      <Notice tone={refused ? 'bad' : 'warn'} title={refused ? 'This receipt failed the check' : 'Nothing was checked'}>
        {verdict.why}
      </Notice>
    );
  }
  const { summary, proves, doesNotProve, body, events, complete, reshaped } = verdict.receipt;
  // Green would be read at a glance as "it arrived".
  const arrived = events.some(({ type }) => type === 'AttemptSucceeded');
  return (
    <>
      <Notice tone={!complete ? 'warn' : arrived ? 'good' : 'info'} icon="shield" title={summary} />
      <Statements title="It proves" lines={proves} />
      <Statements title="It does not prove" lines={doesNotProve} />
      {body !== null && (
        <div className="field">
          <h2>{reshaped ? 'The body, before it was reshaped' : 'The body'}</h2>
          <Code text={body} what="the body" />
        </div>
      )}
    </>
  );
}

function Statements({ title, lines }: { title: string; lines: string[] }): ReactNode {
  return (
    <div className="field">
      <h2>{title}</h2>
      <ul className="bulleted" aria-label={title}>
        {lines.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
    </div>
  );
}
