import type { AuditEvent } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { ownIdKind } from '../messages/search.js';
import { FilterSearch, FilterSelect, NoMatch } from '../navigation/filter-controls.js';
import { useRememberedList } from '../navigation/last-list.js';
import { PAGE_SIZE, Paged } from '../navigation/paged.js';
import { paths } from '../navigation/paths.js';
import { PeriodFilter } from '../navigation/period-filter.js';
import { readPeriod, resolvePeriod } from '../navigation/period.js';
import { useFilters } from '../navigation/use-filters.js';
import { useLive } from '../session/requests.js';
import { Json } from '../ui/code.js';
import { Dialog } from '../ui/dialog.js';
import { fieldError } from '../ui/field-errors.js';
import { Facts, Page } from '../ui/page.js';
import { Empty } from '../ui/states.js';
import { Clipped, Table, timeColumn, type Column } from '../ui/table.js';
import { Time } from '../ui/time.js';
import { Dot } from '../ui/tone.js';
import { CheckpointCard } from './checkpoint-card.js';
import { eventLook, KNOWN_TYPES } from './event-look.js';
import { useActorNames } from './use-actor-names.js';

export function EventLogPage(): ReactNode {
  const filters = useFilters();
  useRememberedList(paths.events());
  const [open, setOpen] = useState<AuditEvent | null>(null);
  const period = readPeriod(filters);
  const chosen = { account_id: filters.get('account'), stream: filters.get('stream'), type: filters.get('type') };
  const before = filters.get('cursor');
  const events = useLive(['events', chosen, period, before], (client) =>
    client.listEvents({ ...chosen, ...resolvePeriod(period), before, order: 'desc', limit: PAGE_SIZE }),
  );
  const actorOf = useActorNames(events.data?.data);

  const columns: Column<AuditEvent>[] = [
    { header: 'Position', width: 90, cell: ({ position }) => <code className="muted">#{position}</code> },
    {
      header: 'Event',
      width: 250,
      narrow: 'title',
      cell: (event) => (
        <>
          <button type="button" className="subject" onClick={() => setOpen(event)}>
            <span className="row">
              <Dot tone={eventLook(event.type).tone} />
              {event.type}
            </span>
          </button>
          <span className="clip muted small event-meaning">{eventLook(event.type).label}</span>
        </>
      ),
    },
    {
      header: 'About',
      narrow: 'line',
      cell: ({ stream }) => (
        <Link
          className="clip"
          title={stream}
          to={ownIdKind(stream) === 'delivery' ? paths.history(stream) : paths.events({ stream })}
        >
          <code>{stream}</code>
        </Link>
      ),
    },
    { header: 'Account', width: 130, cell: ({ account_id }) => account_id && <Clipped text={account_id} code /> },
    { header: 'By', width: 170, narrow: 'labelled', cell: (event) => <Clipped text={actorOf(event)} /> },
    timeColumn('Time', ({ occurred_at }) => occurred_at),
  ];

  const types = [...new Set(['', ...KNOWN_TYPES, chosen.type ?? ''])].map((value) => ({
    value,
    label: value || 'Any type',
  }));

  const empty = Object.values({ ...chosen, ...period }).some(Boolean) ? (
    <NoMatch what="event">An ID must be given whole.</NoMatch>
  ) : (
    <Empty icon="history" title="No events yet">
      Publish a message or add an account, and it is recorded here.
    </Empty>
  );

  return (
    <Page
      title="Event log"
      description="Everything that has happened, newest first. Events are never changed or removed."
    >
      <CheckpointCard />
      <div className="filters">
        <FilterSearch name="account" label="Account ID" error={fieldError(events.error, 'account_id')} />
        <FilterSearch name="stream" label="About, such as a delivery ID" />
        <FilterSelect name="type" label="Type" value={chosen.type} options={types} />
        <PeriodFilter />
      </div>
      <Paged query={events} empty={empty}>
        {(rows) => <Table label="Events" columns={columns} rows={rows} rowKey={({ position }) => position} linked />}
      </Paged>
      {open && (
        <Dialog title={open.type} onClose={() => setOpen(null)}>
          <Facts
            of={{
              'What happened': eventLook(open.type).label,
              By: actorOf(open),
              When: <Time at={open.occurred_at} />,
            }}
          />
          <Json value={open} what="the event" />
        </Dialog>
      )}
    </Page>
  );
}
