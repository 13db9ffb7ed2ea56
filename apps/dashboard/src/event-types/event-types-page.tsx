import type { DataField, EventTypeDefinition } from '#client/rest';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { paths } from '../navigation/paths.js';
import { usePathId } from '../navigation/use-filters.js';
import { useMay } from '../session/session.js';
import { STANDARD_EVENTS } from '../settings/event-choices.js';
import { Json } from '../ui/code.js';
import { Fold } from '../ui/fold.js';
import { Card, Page } from '../ui/page.js';
import { Empty, Loaded } from '../ui/states.js';
import { Table, type Column } from '../ui/table.js';
import { Notice } from '../ui/tone.js';
import { Deprecated } from './deprecated.js';
import { SendSample } from './send-sample.js';
import { useEventTypes } from './use-event-types.js';

/** Schemas mark code with backticks, as Markdown does. */
function Prose({ text }: { text: string | null }): ReactNode {
  return text?.split(/`([^`]+)`/).map((part, i) => (i % 2 === 1 ? <code key={i}>{part}</code> : part));
}

const MEANING: Column<{ description: string | null }> = {
  header: 'Meaning',
  narrow: 'line',
  cell: ({ description }) => <Prose text={description} />,
};

export function EventTypesPage(): ReactNode {
  const account = usePathId('account');
  const columns: Column<EventTypeDefinition>[] = [
    {
      header: 'Type',
      width: 320,
      narrow: 'title',
      cell: ({ name }) => (
        <span className="row">
          <Link to={paths.eventType(account, name)}>
            <code>{name}</code>
          </Link>
          <Deprecated name={name} />
        </span>
      ),
    },
    MEANING,
  ];
  return (
    <Page title="Event types" description="The webhooks that pdfRelay sends, and what each holds.">
      <div className="card">
        <Loaded query={useEventTypes()}>
          {(types) => <Table label="Event types" columns={columns} rows={types} rowKey={({ name }) => name} linked />}
        </Loaded>
      </div>
    </Page>
  );
}

const FIELD_COLUMNS: Column<DataField>[] = [
  { header: 'Field', width: 240, narrow: 'title', cell: ({ path }) => <code>{path}</code> },
  {
    header: 'Type',
    width: 220,
    narrow: 'line',
    cell: ({ path, types, required }) =>
      (types.join(' or ') || 'anything') + (/(\[]|\*)$/.test(path) ? '' : required ? ', required' : ', optional'),
  },
  MEANING,
];

export function EventTypePage(): ReactNode {
  const account = usePathId('account');
  const { name = '' } = useParams();
  const query = useEventTypes();
  const type = query.data?.find((one) => one.name === name);
  return (
    <Page
      title={type?.name ?? 'Event type'}
      back={{ to: paths.eventTypes(account), label: 'Event types' }}
      badges={<Deprecated name={name} />}
      description={type && <Prose text={type.description} />}
    >
      <Loaded query={query} framed>
        {() =>
          type ? (
            <TypeDetails account={account} type={type} />
          ) : (
            <Empty framed icon="search" title="There is no such event type">
              Check the address for a typing mistake.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

function TypeDetails({ account, type }: { account: string; type: EventTypeDefinition }): ReactNode {
  const { name, fields, schema, example, version, deprecated } = type;
  const maySend = useMay('resend');
  return (
    <>
      {deprecated && (
        <Notice tone="warn" title="This type is deprecated">
          It is still sent, but build nothing new on it.
        </Notice>
      )}
      {!STANDARD_EVENTS.includes(name) && (
        <Notice tone="info">
          <p>
            To get it at an endpoint, choose it in <Link to={paths.settings(account)}>that endpoint’s settings</Link>.
          </p>
        </Notice>
      )}
      <Card title="Fields of data" description={`Version ${version}. Later versions can add fields.`} flush>
        {fields.length > 0 ? (
          <Table label="Fields" columns={FIELD_COLUMNS} rows={fields} rowKey={({ path }) => path} />
        ) : (
          <Empty icon="list" title="No field is described">
            Its data can be any object.
          </Empty>
        )}
      </Card>
      <Card title="Example">
        <Json value={{ event: name, timestamp: '2026-03-02T09:15:40Z', data: example }} what="the example" />
        {schema && (
          <Fold title="JSON Schema" state="of data">
            <Json value={schema} what="the schema" />
          </Fold>
        )}
      </Card>
      {maySend && <SendSample account={account} event={name} />}
    </>
  );
}
