import type { Overview } from '#client/rest';
import { Fragment, useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { errorName, shortResult } from '../deliveries/causes.js';
import { NoneFailing } from '../failing/none-failing.js';
import { RetryAcrossDialog, type RetryScope } from '../failing/retry-across-dialog.js';
import { paths } from '../navigation/paths.js';
import { useMay } from '../session/session.js';
import { formatCount, plural, shortUrl } from '../text/format.js';
import { Button, IconButton } from '../ui/button.js';
import { Card } from '../ui/page.js';
import { actionColumn, Table, type Column } from '../ui/table.js';
import { Age } from '../ui/time.js';
import { Badge } from '../ui/tone.js';

type Failing = Overview['failing'];
type Group = Failing['groups'][number];

const SHOWN_AT_FIRST = 6;

function listOf({ origin, last_error, last_status_code }: Group): string {
  return paths.failing({ origin, error: last_error, status: last_status_code?.toString() });
}

const COLUMNS: Column<Group>[] = [
  {
    header: 'Origin',
    narrow: 'title',
    cell: (group) => (
      <Link className="subject" to={listOf(group)} title={group.origin}>
        <span className="clip">{shortUrl(group.origin)}</span>
        <span className="clip muted small">{plural(group.destinations, 'destination')}</span>
      </Link>
    ),
  },
  {
    header: 'Cause',
    width: 110,
    narrow: 'aside',
    cell: (group) => <Badge tone="bad" label={shortResult(group.last_status_code, group.last_error) ?? 'Error'} />,
  },
  { header: 'Accounts', narrow: 'line', cell: (group) => <Accounts group={group} /> },
  {
    header: 'Waiting',
    width: 90,
    end: true,
    narrow: 'labelled',
    cell: ({ waiting, waiting_capped }) => <strong>{formatCount(waiting) + (waiting_capped ? '+' : '')}</strong>,
  },
  {
    header: 'Failing for',
    width: 130,
    end: true,
    narrow: 'labelled',
    cell: ({ failing_since }) => <Age since={failing_since} />,
  },
];

function Accounts({ group }: { group: Group }): ReactNode {
  const others = group.accounts - group.first_accounts.length;
  return (
    <p className="names">
      {group.first_accounts.map(({ id, name }, index) => (
        <Fragment key={id}>
          {index > 0 && ', '}
          <Link to={paths.overview(id)} title={id}>
            {name ?? id}
          </Link>
        </Fragment>
      ))}
      {others > 0 && <span className="muted nowrap"> and {formatCount(others)} more</span>}
    </p>
  );
}

export function FailingGroups({ failing }: { failing: Failing }): ReactNode {
  const administers = useMay('administer');
  const [all, setAll] = useState(false);
  const [retrying, setRetrying] = useState<RetryScope | null>(null);
  const shown = all ? failing.groups : failing.groups.slice(0, SHOWN_AT_FIRST);

  const retry = actionColumn<Group>('icon', ({ origin, last_error, last_status_code }) => (
    <IconButton
      icon="retry"
      label={`Retry deliveries to ${origin}`}
      onClick={() => setRetrying({ origin, error: last_error, status_code: last_status_code ?? undefined })}
    />
  ));

  return (
    <Card
      title="Who is failing"
      description="By origin and cause, the most waiting first."
      actions={
        administers && (
          <Button icon="retry" onClick={() => setRetrying({})}>
            Retry across accounts
          </Button>
        )
      }
      flush
    >
      {shown.length === 0 ? (
        <NoneFailing />
      ) : (
        <>
          <Table
            label="Failing origins"
            columns={administers ? [...COLUMNS, retry] : COLUMNS}
            rows={shown}
            rowKey={listOf}
            linked
          />
          <div className="card-footer row spread small">
            <Causes causes={failing.causes} />
            {shown.length < failing.groups.length ? (
              <Button compact onClick={() => setAll(true)}>
                Show {failing.groups.length - shown.length} more
              </Button>
            ) : (
              <Link to={paths.failing()}>See every destination</Link>
            )}
          </div>
        </>
      )}
      {retrying && <RetryAcrossDialog scope={retrying} onClose={() => setRetrying(null)} />}
    </Card>
  );
}

/** One cause at many origins points to our own network, which no single group shows. */
function Causes({ causes }: { causes: Failing['causes'] }): ReactNode {
  return (
    <ul className="row legend">
      <li className="muted">By cause:</li>
      {causes.map(({ last_error, destinations }) => (
        <li key={last_error}>
          <Link to={paths.failing({ error: last_error })}>
            {errorName(last_error)} ({formatCount(destinations)})
          </Link>
        </li>
      ))}
    </ul>
  );
}
