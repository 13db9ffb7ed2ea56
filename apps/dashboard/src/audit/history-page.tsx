import type { AuditEvent } from '#client/rest';
import { useRef, type ReactNode } from 'react';
import { StatusBadge } from '../deliveries/status.js';
import { lastList } from '../navigation/last-list.js';
import { paths } from '../navigation/paths.js';
import { useFilters, usePathId } from '../navigation/use-filters.js';
import { useLive, useRead } from '../session/requests.js';
import { Button, ButtonLink } from '../ui/button.js';
import { Json } from '../ui/code.js';
import { Card, Facts, Page } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { Time } from '../ui/time.js';
import { TimelineMark } from '../ui/tone.js';
import { eventLook } from './event-look.js';
import { useActorNames } from './use-actor-names.js';

export function HistoryPage(): ReactNode {
  const id = usePathId('id');
  const history = useLive(['history', id], (client) => client.getDeliveryHistory(id));
  const account = history.data?.events[0]?.account_id;
  return (
    <Page
      title="Delivery history"
      back={{ to: lastList(paths.events()), label: 'Event log' }}
      description={
        <>
          <code>{id}</code>, rebuilt from its events alone. Nothing is sent.
        </>
      }
      actions={account && <ButtonLink to={paths.delivery(account, id)}>Open the delivery</ButtonLink>}
    >
      <Loaded query={history} framed>
        {({ state, events }) => (
          <>
            <Card title="Delivery">
              <Facts
                of={{
                  Event: state.event,
                  Job: state.job_id && <code>{state.job_id}</code>,
                  Batch: state.batch_id && <code>{state.batch_id}</code>,
                  'Sent to': <code>{state.origin}</code>,
                }}
              />
            </Card>
            <Steps id={id} events={events} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Steps({ id, events }: { id: string; events: AuditEvent[] }): ReactNode {
  const filters = useFilters();
  const actorOf = useActorNames(events);
  const shownState = useRef<HTMLDivElement>(null);
  const current = events.find(({ version }) => String(version) === filters.get('version')) ?? events.at(-1);
  if (!current) return null;
  const go = (version: number): void => filters.set({ version: String(version) }, { replace: true });

  const stepper = (
    <div className="row">
      <Button compact icon="left" busy={current === events[0]} onClick={() => go(current.version - 1)}>
        Earlier
      </Button>
      <Button compact icon="right" busy={current === events.at(-1)} onClick={() => go(current.version + 1)}>
        Later
      </Button>
    </div>
  );

  return (
    <div className="columns history">
      <Card title="Events">
        <ol className="timeline steps">
          {events.map((event) => (
            <li key={event.version} className={event.version > current.version ? 'later' : undefined}>
              <TimelineMark {...eventLook(event.type)} />
              <button
                type="button"
                className="step row spread"
                aria-current={event === current ? 'step' : undefined}
                onClick={() => {
                  go(event.version);
                  // Beside the events it is in view already. On a phone it is below them all.
                  if ((shownState.current?.getBoundingClientRect().top ?? 0) > innerHeight / 2)
                    shownState.current?.scrollIntoView({ block: 'nearest' });
                }}
              >
                <span className="step-name">
                  <strong>{eventLook(event.type).label}</strong>
                  <span className="muted small">{actorOf(event)}</span>
                </span>
                <span className="muted small">
                  <Time at={event.occurred_at} />
                </span>
              </button>
            </li>
          ))}
        </ol>
      </Card>
      <div ref={shownState} className="history-state">
        <Card title={`After event ${current.version} of ${events.length}`} actions={stepper}>
          <StateAfter id={id} event={current} />
          <Json value={current} what="the event" />
        </Card>
      </div>
    </div>
  );
}

function StateAfter({ id, event: { version } }: { id: string; event: AuditEvent }): ReactNode {
  const query = useRead(['history', id, version], (client) => client.getDeliveryHistory(id, { version }), {
    keepLast: true,
  });
  return (
    <Loaded query={query}>
      {({ state }) => (
        <div aria-live="polite" aria-busy={query.isPlaceholderData}>
          <Facts
            of={{
              Status: <StatusBadge status={state.status} />,
              'Attempts made': state.attempt_count,
              'Next attempt': state.next_attempt_at ? <Time at={state.next_attempt_at} /> : 'None scheduled',
              'Retry requested': state.retry_requested_at && <Time at={state.retry_requested_at} />,
            }}
          />
        </div>
      )}
    </Loaded>
  );
}
