import type { WebhookPayload } from '#client/rest';
import type { ReactNode } from 'react';
import { useSession } from '../session/session.js';
import { Json } from '../ui/code.js';
import { Card } from '../ui/page.js';

export function PayloadCard({ payload }: { payload: WebhookPayload | null }): ReactNode {
  const shown =
    useSession().me.access === 'read'
      ? 'A read-only link sees no more of a URL than its origin.'
      : 'Indented for reading. The signed body is on one line.';
  return (
    <Card title="Payload" description={payload && shown}>
      {payload ? (
        <Json value={payload} what="the payload" />
      ) : (
        <p className="muted">The payload has been erased, so it cannot be shown or sent again.</p>
      )}
    </Card>
  );
}
