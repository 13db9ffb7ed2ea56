import type { WebhookPayload } from '#client/rest';
import type { ReactNode } from 'react';
import { Json } from '../ui/code.js';
import { Card } from '../ui/page.js';

export function PayloadCard({ payload }: { payload: WebhookPayload | null }): ReactNode {
  return (
    <Card title="Payload" description={payload && 'Indented for reading. The signed body is on one line.'}>
      {payload ? (
        <Json value={payload} what="the payload" />
      ) : (
        <p className="muted">The payload has been erased, so it cannot be shown or sent again.</p>
      )}
    </Card>
  );
}
