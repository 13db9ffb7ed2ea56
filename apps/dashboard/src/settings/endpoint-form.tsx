import type { Endpoint, EventType, NewEndpoint } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { useWrite } from '../session/requests.js';
import { fieldError, FormDialog } from '../ui/dialog.js';
import { TextField } from '../ui/fields.js';
import { useToast } from '../ui/toast.js';
import { Notice } from '../ui/tone.js';
import { hasMaskedPassword, leavesOrigin, withPassword } from './endpoint-url.js';
import { EventChoices, STANDARD_EVENTS, toEventTypes } from './event-choices.js';
import { HeaderFields, withoutValues, type HeaderRow } from './header-fields.js';

interface EndpointFormProps {
  account: string;
  /** The endpoint to edit. Without one, the form adds one. */
  endpoint?: Endpoint;
  onClose: () => void;
}

export function EndpointForm({ account, endpoint, onClose }: EndpointFormProps): ReactNode {
  const toast = useToast();
  const [firstUrl] = useState(endpoint?.url ?? '');
  const [url, setUrl] = useState(firstUrl);
  const [password, setPassword] = useState('');
  const [description, setDescription] = useState(endpoint?.description ?? '');
  const [rateLimit, setRateLimit] = useState(String(endpoint?.rate_limit ?? ''));
  // Both stay null until they are touched, so that saving a new URL changes nothing else.
  const [events, setEvents] = useState<EventType[] | null>(null);
  const [typedHeaders, setTypedHeaders] = useState<HeaderRow[] | null>(null);

  // Saved credentials were meant for the old server, so for another one they must be typed again or removed.
  const moved = endpoint !== undefined && url !== firstUrl && leavesOrigin(endpoint.url, url);
  const asksForPassword = moved && hasMaskedPassword(url);
  const headers = typedHeaders ?? (moved ? withoutValues(endpoint.headers) : null);

  const write = useWrite(
    (client) => {
      const values: NewEndpoint = {
        url: asksForPassword ? withPassword(url, password) : url,
        description: description.trim() || null,
        rate_limit: rateLimit === '' ? null : Number(rateLimit),
        event_types: events ? toEventTypes(events) : undefined,
        headers: headers
          ? Object.fromEntries(headers.map(({ name, value }) => [name.trim(), value.trim()]))
          : undefined,
      };
      if (!endpoint) return client.createEndpoint(account, values);
      // An untouched URL is left out: if it was changed elsewhere since, sending it would move the endpoint back.
      return client.updateEndpoint(account, endpoint.id, url === firstUrl ? { ...values, url: undefined } : values);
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
      {moved && endpoint.headers.length > 0 && (
        <Notice tone="warn" role="status">
          This is another server, so the saved headers do not go with it. Enter their values again below, or remove
          them.
        </Notice>
      )}
      {asksForPassword && (
        <TextField
          label="Password for the new URL"
          type="password"
          autoComplete="new-password"
          required
          hint="The saved password is not sent to another server. To send none, take the user name and *** out of the URL."
          value={password}
          onChange={setPassword}
        />
      )}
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
        // A new key opens it again if it was closed by hand, so that the fields to fill in can be seen.
        key={String(moved)}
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
            onChange={setTypedHeaders}
          />
        </div>
      </details>
    </FormDialog>
  );
}
