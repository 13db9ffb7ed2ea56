import type { Endpoint, EventType, NewEndpoint } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { askAgain, movesCredentials, toCredentials, type CredentialDrafts } from '../credentials/drafts.js';
import { OAUTH_FIELDS, OAuthFields } from '../credentials/oauth-fields.js';
import { TLS_FIELDS, TlsFields } from '../credentials/tls-fields.js';
import { useWrite } from '../session/use-write.js';
import { generateSecret, OwnSecretFields } from '../signing/own-secret-fields.js';
import { fieldError, FormDialog } from '../ui/dialog.js';
import { Choice, TextField } from '../ui/fields.js';
import { Fold } from '../ui/fold.js';
import { useShowOutcome } from '../ui/outcome-dialog.js';
import { useToast } from '../ui/toast.js';
import { Notice } from '../ui/tone.js';
import { saveEdits } from './endpoint-edits.js';
import { hasMaskedPassword, leavesOrigin, withPassword } from './endpoint-url.js';
import { EndpointWarnings } from './endpoint-warnings.js';
import { EventChoices, STANDARD_EVENTS, toEventTypes } from './event-choices.js';
import { HeaderFields, repeatedHeader, withoutValues, type HeaderRow } from './header-fields.js';

const FIELDS = ['url', 'description', 'event_types', 'rate_limit', 'headers', 'secret', ...TLS_FIELDS, ...OAUTH_FIELDS];

interface EndpointFormProps {
  account: string;
  /** The endpoint to edit. Without one, the form adds one. */
  endpoint?: Endpoint;
  onClose: () => void;
}

export function EndpointForm({ account, endpoint, onClose }: EndpointFormProps): ReactNode {
  const toast = useToast();
  const showOutcome = useShowOutcome();
  // The endpoint as the form shows it. The list behind the form goes on refreshing.
  const [opened, setOpened] = useState(endpoint);
  // Each of these stays null until it is touched.
  const [typedUrl, setUrl] = useState<string | null>(null);
  const [typedDescription, setDescription] = useState<string | null>(null);
  const [typedRateLimit, setRateLimit] = useState<string | null>(null);
  const [events, setEvents] = useState<EventType[] | null>(null);
  const [typedHeaders, setTypedHeaders] = useState<HeaderRow[] | null>(null);
  const [chosenOrder, setOrdered] = useState<boolean | null>(null);
  const [password, setPassword] = useState('');
  const [typedCredentials, setCredentials] = useState<CredentialDrafts>({});
  const [secret, setSecret] = useState<string | null>();
  // Made once, so that trying again after a lost answer sends the same request.
  const [generatedSecret] = useState(generateSecret);
  const ordered = chosenOrder ?? opened?.ordered ?? false;
  const url = typedUrl ?? opened?.url ?? '';
  const description = typedDescription ?? opened?.description ?? '';
  const rateLimit = typedRateLimit ?? String(opened?.rate_limit ?? '');

  // Saved credentials were meant for the old server, so for another one they must be typed again or removed.
  const moved = opened !== undefined && leavesOrigin(opened.url, url);
  const asksForPassword = moved && hasMaskedPassword(url);
  const headers = typedHeaders ?? (moved ? withoutValues(opened.headers) : null);
  const credentialsMoved = opened !== undefined && movesCredentials(opened, url, typedCredentials.auth);
  const credentials = credentialsMoved ? askAgain(opened, typedCredentials) : typedCredentials;

  const write = useWrite(
    (client) => {
      const values: NewEndpoint = {
        url: asksForPassword ? withPassword(url, password) : url,
        description: typedDescription === null ? undefined : typedDescription.trim() || null,
        rate_limit: rateLimit === '' ? null : Number(rateLimit),
        event_types: events ? toEventTypes(events) : undefined,
        headers: headers
          ? Object.fromEntries(headers.map(({ name, value }) => [name.trim(), value.trim()]))
          : undefined,
        ordered,
        secret: typeof secret === 'string' ? secret.trim() || generatedSecret : secret,
        ...toCredentials(credentials),
      };
      return opened ? saveEdits(client, account, opened, values, setOpened) : client.createEndpoint(account, values);
    },
    ({ warnings }) => {
      toast(endpoint ? 'Endpoint saved.' : 'Endpoint added. Send it a test to check it.');
      onClose();
      if (!warnings?.length) return;
      showOutcome({
        title: 'Endpoint saved, with a warning',
        body: <EndpointWarnings warnings={warnings} />,
      });
    },
  );
  const errorOf = (field: string): string | undefined => fieldError(write.error, field);
  const noEvents = events?.length === 0;

  return (
    <FormDialog
      title={endpoint ? 'Edit endpoint' : 'Add an endpoint'}
      submit={endpoint ? 'Save changes' : 'Add endpoint'}
      write={write}
      fields={FIELDS}
      onSubmit={() => noEvents || repeatedHeader(headers ?? []) >= 0 || write.mutate()}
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
      {moved && opened.headers.length > 0 && (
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
        chosen={events ?? opened?.event_types ?? STANDARD_EVENTS}
        error={noEvents ? 'Choose at least one event.' : errorOf('event_types')}
        onChange={setEvents}
      />
      <div>
        <Fold
          title="Rate limit and headers"
          state={rateLimit !== '' || (headers ?? opened?.headers ?? []).length > 0 ? 'Set' : 'None'}
          // A new key opens it again if it was closed by hand, so that the fields to fill in can be seen.
          key={String(moved)}
          demanded={Boolean(opened?.rate_limit ?? opened?.headers.length)}
        >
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
            saved={opened?.headers ?? []}
            rows={headers}
            error={errorOf('headers')}
            onChange={setTypedHeaders}
          />
        </Fold>
        <Fold title="Order" state={ordered ? 'One at a time' : 'Any order'}>
          <Choice
            type="checkbox"
            label="Deliver one at a time, in order"
            hint="It is slower, and a delivery that is being retried holds back all later ones."
            checked={ordered}
            onChange={({ target }) => setOrdered(target.checked)}
          />
        </Fold>
        <TlsFields
          saved={opened?.tls ?? null}
          draft={credentials.tls}
          moved={credentialsMoved}
          error={write.error}
          onChange={(tls) => setCredentials((typed) => ({ ...typed, tls }))}
        />
        <OAuthFields
          saved={opened?.auth ?? null}
          draft={credentials.auth}
          moved={credentialsMoved}
          error={write.error}
          onChange={(auth) => setCredentials((typed) => ({ ...typed, auth }))}
        />
        <OwnSecretFields saved={opened} draft={secret} error={errorOf('secret')} onChange={setSecret} />
      </div>
    </FormDialog>
  );
}
