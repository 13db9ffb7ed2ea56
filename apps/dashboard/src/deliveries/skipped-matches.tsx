import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { MessageTable } from '../messages/message-table.js';
import { paths } from '../navigation/paths.js';
import { useLive } from '../session/requests.js';
import { Card } from '../ui/page.js';
import { Refusal } from '../ui/states.js';

/** A skipped message has no delivery, so without this a search for its job would find nothing. */
export function SkippedMatches({ account, q }: { account: string; q: string }): ReactNode {
  const { data, error } = useLive(['skipped', account, q], (client) =>
    client.listMessages(account, { q, status: 'skipped', limit: 5 }),
  );
  if (!data?.data.length) return <Refusal error={error} />;
  return (
    <Card
      title="Skipped messages"
      description="These had nowhere to go when they arrived. Open one to send it to an endpoint."
      actions={data.next_cursor && <Link to={paths.messages(account, { q, status: 'skipped' })}>See all</Link>}
      flush
    >
      <MessageTable rows={data.data} />
    </Card>
  );
}
