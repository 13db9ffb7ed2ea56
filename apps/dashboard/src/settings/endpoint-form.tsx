import type { Endpoint, EventType, NewEndpoint } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { useWrite } from '../session/requests.js';
import { fieldError, FormDialog } from '../ui/dialog.js';
import { TextField } from '../ui/fields.js';
import { useToast } from '../ui/toast.js';
import { EventChoices, STANDARD_EVENTS, toEventTypes } from './event-choices.js';
import { HeaderFields, type HeaderRow } from './header-fields.js';

interface EndpointFormProps {
  account: string;
  /** The endpoint to edit. Without one, the form adds one. */
  endpoint?: Endpoint;
  onClose: () => void;
}

export function EndpointForm({ account, endpoint, onClose }: EndpointFormProps): ReactNode {
  const toast = useToast();
  const [url, setUrl] = useState(endpoint?.url ?? '');
  const [description, setDescription] = useState(endpoint?.description ?? '');
  const [rateLimit, setRateLimit] = useState(String(endpoint?.rate_limit ?? ''));
  // Both stay null until they are touched, so that saving a new URL changes nothing else.
  const [events, setEvents] = useState<EventType[] | null>(null);
  const [headers, setHeaders] = useState<HeaderRow[] | null>(null);

  const write = useWrite(
    (client) => {
      const values: NewEndpoint = {
        url,
        description: description.trim() || null,
        rate_limit: rateLimit === '' ? null : Number(rateLimit),
        event_types: events ? toEventTypes(events) : undefined,
        headers: headers
          ? Object.fromEntries(headers.map(({ name, value }) => [name.trim(), value.trim()]))
          : undefined,
      };
      return endpoint ? client.updateEndpoint(account, endpoint.id, values) : client.createEndpoint(account, values);
    },
    () => {
      toast(endpoint ? 'Endpoint saved.' : 'Endpoint added. Send it a test to check it.');
      onClose();
    },
  );
  const errorOf = (field: string): string | undefined => fieldError(write.error, field);
  const noEvents = events?.length === 0;

  return (
    <FormDialog
      title={endpoint ? 'Edit endpoint' : 'Add an endpoint'}
      submit={endpoint ? 'Save changes' : 'Add endpoint'}
      write={write}
      fields={['url', 'description', 'event_types', 'rate_limit', 'headers']}
      onSubmit={() => noEvents || write.mutate()}
      onClose={onClose}
    >
      <TextField
        label="Endpoint URL"
        required
        inputMode="url"
        autoCapitalize="off"
        placeholder="https://example.com/webhooks/pdfrelay"
        hint={
          endpoint
            ? 'Retries that are still due go to the new URL.'
            : 'An https address that can be reached from the internet.'
        }
        error={errorOf('url')}
        value={url}
        onChange={setUrl}
      />
      <TextField
        label="Description (optional)"
        error={errorOf('description')}
        value={description}
        onChange={setDescription}
      />
      <EventChoices
        chosen={events ?? endpoint?.event_types ?? STANDARD_EVENTS}
        error={noEvents ? 'Choose at least one event.' : errorOf('event_types')}
        onChange={setEvents}
      />
      <details
        open={
          Boolean(endpoint?.rate_limit ?? endpoint?.headers.length) ||
          Boolean(errorOf('rate_limit') ?? errorOf('headers'))
        }
      >
        <summary>Rate limit and headers</summary>
        <div className="stack">
          <TextField
            label="Rate limit (optional)"
            type="number"
            min={1}
            hint="The most requests a second. Deliveries over it wait their turn."
            error={errorOf('rate_limit')}
            value={rateLimit}
            onChange={setRateLimit}
          />
          <HeaderFields
            saved={endpoint?.headers ?? []}
            rows={headers}
            error={errorOf('headers')}
            onChange={setHeaders}
          />
        </div>
      </details>
    </FormDialog>
  );
}
