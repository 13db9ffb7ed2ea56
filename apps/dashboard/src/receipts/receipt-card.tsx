import { ApiError, partialReceiptWarning } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { paths } from '../navigation/paths.js';
import { useRead, useReadOnClick } from '../session/requests.js';
import { useMay } from '../session/session.js';
import { Button } from '../ui/button.js';
import { Choice } from '../ui/fields.js';
import { Card } from '../ui/page.js';
import { Refusal } from '../ui/states.js';
import { Notice } from '../ui/tone.js';

function saveFile(name: string, json: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([json], { type: 'application/json' }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

export function ReceiptCard({ account, delivery }: { account: string; delivery: string }): ReactNode {
  const [witnessed, setWitnessed] = useState(false);
  const [warning, setWarning] = useState<string | null>(null);
  const options = useRead(['receipt-options'], (client) => client.getReceiptOptions());
  const { read, error, isPending } = useReadOnClick((client) => client.getReceipt(account, delivery, { witnessed }));

  async function download(): Promise<void> {
    const receipt = await read();
    setWarning(receipt ? partialReceiptWarning(receipt) : null);
    if (receipt) saveFile(`${delivery}.receipt.json`, `${JSON.stringify(receipt, null, 2)}\n`);
  }

  return (
    <Card title="Receipt">
      <p className="muted">
        A signed file that shows what was sent, where and when. Anyone who has our public key can{' '}
        <Link to={paths.checkReceipt}>check it</Link>, without signing in. Get that key from pdfRelay support, never
        from the receipt.
      </p>
      <div className="row spread">
        <Button icon="download" once busy={isPending} onClick={() => void download()}>
          Download receipt
        </Button>
        {options.data?.witnessed && (
          <Choice label="Cosigned by witnesses" checked={witnessed} onChange={setWitnessed} />
        )}
      </div>
      {warning && (
        <Notice tone="warn" role="alert" title="This receipt is not complete">
          {warning} Download it without their cosignatures, or again once they have caught up.
        </Notice>
      )}
      <WhyNot error={error} />
    </Card>
  );
}

/** The server's reasons name its settings and its log, which only staff can do something about. */
function WhyNot({ error }: { error: Error | null }): ReactNode {
  const staff = useMay('investigate');
  const status = error instanceof ApiError ? error.status : null;
  if (staff || (status !== 403 && status !== 409)) return <Refusal error={error} />;
  return (
    <Notice tone="info" role="alert">
      {status === 403
        ? 'Receipts come from pdfRelay support. Give them this delivery’s ID, and ask for one.'
        : 'This receipt cannot be made at present. Give pdfRelay support this delivery’s ID, and ask for it.'}
    </Notice>
  );
}
