import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { Brand } from '../shell/brand.js';
import { Button } from '../ui/button.js';
import { TextArea, TextField } from '../ui/fields.js';
import { FileButton } from '../ui/file-button.js';
import { Notice } from '../ui/tone.js';
import { checkReceipt, type Evidence, type Verdict } from './check-receipt.js';
import { VerdictView } from './verdict.js';

/** Open to anyone. It calls no API, so the public key can only come from the person who is checking. */
export function CheckReceiptPage(): ReactNode {
  return (
    <main className="gate wide">
      <title>Check a receipt · pdfRelay Webhooks</title>
      <Link className="brand" to="/">
        <Brand />
      </Link>
      <div className="card stack">
        <div className="stack tight">
          <h1>Check a receipt</h1>
          <p className="muted">
            A receipt shows what a webhook said, where it went and how it was answered. It is checked in your browser,
            and is sent nowhere.
          </p>
        </div>
        {isSecureContext ? (
          <Checker />
        ) : (
          <Notice tone="warn" role="alert" title="Receipts cannot be checked at this address">
            Checking a signature takes WebCrypto, which browsers give only to pages on https or localhost. Open this
            page over https, or use the command below.
          </Notice>
        )}
        <p className="muted small">
          This page comes from the service that made the receipt. For a check that does not depend on it, run{' '}
          <code>pdfrelay-webhooks receipt verify FILE --public-key KEY</code> on your own machine.
        </p>
      </div>
    </main>
  );
}

function Checker(): ReactNode {
  const [evidence, setEvidence] = useState<Evidence>({ file: null, publicKey: '', witnesses: '' });
  const [checked, setChecked] = useState<{ evidence: Evidence; verdict: Verdict }>();
  // A verdict is shown only beside the very file and keys that it is about.
  const verdict = checked?.evidence === evidence ? checked.verdict : undefined;
  const result = useRef<HTMLDivElement>(null);
  useEffect(() => {
    result.current?.firstElementChild?.scrollIntoView({ block: 'center' });
  }, [verdict]);

  function check(given: Evidence): void {
    void checkReceipt(given).then((found) => setChecked({ evidence: given, verdict: found }));
  }
  function take(file: File): void {
    const given = { ...evidence, file };
    setEvidence(given);
    if (given.publicKey.trim()) check(given);
  }
  useDroppedFile(take);

  return (
    <>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          check(evidence);
        }}
      >
        <div className="drop-zone">
          {evidence.file ? <strong>{evidence.file.name}</strong> : <span className="muted">Drop a receipt here</span>}
          <FileButton what="the receipt" onFile={take} />
        </div>
        <TextField
          label="Public key"
          required
          autoCapitalize="off"
          hint="The key that signs the service’s checkpoints. Get it from the operator. The key in the receipt is never trusted, since a forger would put their own there."
          value={evidence.publicKey}
          onChange={(publicKey) => setEvidence({ ...evidence, publicKey })}
        />
        <TextArea
          label="Witnesses’ keys (optional)"
          rows={2}
          hint="One on each line, written name+id+key. Each of these witnesses must have cosigned."
          value={evidence.witnesses}
          onChange={(witnesses) => setEvidence({ ...evidence, witnesses })}
        />
        <Button type="submit" look="primary">
          Check receipt
        </Button>
      </form>
      <div ref={result} className="stack verdict" role="status">
        {verdict && <VerdictView verdict={verdict} />}
      </div>
    </>
  );
}

/** Anywhere in the window: a file dropped just beside the box would otherwise replace the page. */
function useDroppedFile(onFile: (file: File) => void): void {
  useEffect(() => {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      const file = event.dataTransfer.files[0];
      if (event.type === 'drop' && file) onFile(file);
    };
    addEventListener('dragover', listener);
    addEventListener('drop', listener);
    return () => {
      removeEventListener('dragover', listener);
      removeEventListener('drop', listener);
    };
  }, [onFile]);
}
