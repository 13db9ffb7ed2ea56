import type { Delivery } from '#client/rest';
import type { ReactNode } from 'react';
import { paths } from '../navigation/paths.js';
import { PAUSED_LOOK } from '../pause/pause-notice.js';
import { useHeldByPause } from '../pause/use-held.js';
import { shortUrl } from '../text/format.js';
import { Clipped, Subject, Table, timeColumn, type Column } from '../ui/table.js';
import { Age, Countdown } from '../ui/time.js';
import { Badge } from '../ui/tone.js';
import { shortResult } from './causes.js';
import { StatusBadge } from './status.js';

const COLUMNS: Column<Delivery>[] = [
  { header: 'Status', width: 128, narrow: 'aside', cell: ({ status }) => <StatusBadge status={status} /> },
  {
    header: 'Event',
    width: 216,
    narrow: 'title',
    cell: (delivery) => (
      <Subject to={paths.delivery(delivery.account_id, delivery.id)} ids={delivery.job_id ?? delivery.batch_id}>
        {delivery.event} {delivery.test && <Badge label="Test" />}
      </Subject>
    ),
  },
  { header: 'Sent to', narrow: 'line', cell: ({ url }) => <Clipped text={shortUrl(url)} muted /> },
  { header: 'Last attempt', width: 170, cell: (delivery) => <LastAttempt delivery={delivery} /> },
  timeColumn('Created', ({ created_at }) => created_at),
];

function LastAttempt({ delivery }: { delivery: Delivery }): ReactNode {
  const { attempt_count, last_status_code, last_error, next_attempt_at } = delivery;
  const result = shortResult(last_status_code, last_error) ?? 'Interrupted';
  const held = useHeldByPause(delivery);
  if (delivery.in_flight_since) {
    return (
      <span className="muted">
        In flight for <Age since={delivery.in_flight_since} />
      </span>
    );
  }
  if (held) {
    return (
      <span className="row">
        {attempt_count > 0 && result}
        <Badge {...PAUSED_LOOK} />
      </span>
    );
  }
  if (delivery.waiting_for) return <span className="muted">Waits for its turn</span>;
  if (delivery.retry_requested_at) return <span className="muted">Retry under way</span>;
  if (attempt_count === 0) return <span className="muted">Not sent</span>;
  return (
    <>
      {result}
      {attempt_count > 1 && <span className="muted"> · #{attempt_count}</span>}
      {next_attempt_at && (
        <span className="clip muted small">
          Retry <Countdown to={next_attempt_at} />
        </span>
      )}
    </>
  );
}

export function DeliveryTable({ rows, action }: { rows: Delivery[]; action?: Column<Delivery> }): ReactNode {
  return (
    <Table
      label="Deliveries"
      columns={action ? [...COLUMNS, action] : COLUMNS}
      rows={rows}
      rowKey={({ id }) => id}
      linked
    />
  );
}
