import type { Account } from '#client/rest';
import type { ReactNode } from 'react';
import { useEndpoints } from '../accounts/use-account.js';
import { Card } from '../ui/page.js';
import { SecretPanel } from './secret-panel.js';

export function SecretCard({ account }: { account: Account }): ReactNode {
  const exception = useEndpoints(account.id).data?.some(({ has_secret }) => has_secret)
    ? ', unless its endpoint has a secret of its own'
    : '';
  return (
    <Card
      title="Signing secret"
      description={`Every webhook is signed with it${exception}. Keep it on your server, in PDFRELAY_WEBHOOK_SECRET.`}
    >
      <SecretPanel account={account} />
    </Card>
  );
}
