import type { RejectedMessage } from '#client/rest';
import type { ReactNode } from 'react';
import type { ReadOnClick } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { Button } from '../ui/button.js';
import { Code } from '../ui/code.js';
import { Card } from '../ui/page.js';
import { Notice } from '../ui/tone.js';
import { decode, indented } from './record-text.js';

interface RecordContentProps {
  record: RejectedMessage;
  withBytes: ReadOnClick<RejectedMessage>;
}

export function RecordContent({ record, withBytes }: RecordContentProps): ReactNode {
  const administers = useMay('administer');
  return (
    <Card title="Record">
      {record.kept === 'erased' ? (
        <p className="muted">Its bytes have been erased, so it cannot be shown or redriven as it is.</p>
      ) : !administers ? (
        <p className="muted">Only an admin key can read the record itself.</p>
      ) : withBytes.data ? (
        <Bytes record={withBytes.data} />
      ) : (
        <>
          <p className="muted">It may hold a customer’s data, so the event log notes who reads it.</p>
          <div className="row">
            <Button icon="eye" busy={withBytes.isPending} onClick={() => void withBytes.read()}>
              Show the record
            </Button>
          </div>
        </>
      )}
    </Card>
  );
}

function Bytes({
  record: { raw, kept, key, headers, key_or_headers_cut_short },
}: {
  record: RejectedMessage;
}): ReactNode {
  const headerLines = (headers ?? []).map(({ name, value }) => `${name}: ${decode(value ?? '')}`);
  return (
    <>
      {kept === 'cut_short' && <Notice tone="warn">Only the first 256 KiB were kept.</Notice>}
      <Code text={indented(decode(raw ?? ''))} what="the record" />
      {key && (
        <div className="field">
          <h3>Key</h3>
          <Code text={decode(key)} what="the key" />
        </div>
      )}
      {headerLines.length > 0 && (
        <div className="field">
          <h3>Headers</h3>
          <Code text={headerLines.join('\n')} what="the headers" />
        </div>
      )}
      {key_or_headers_cut_short && <p className="muted small">Its key or headers were too long to be kept whole.</p>}
    </>
  );
}
