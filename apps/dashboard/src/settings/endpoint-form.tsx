import type { Endpoint, NewEndpoint } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { askAgain, movesCredentials, toCredentials, type CredentialDrafts } from '../credentials/drafts.js';
import { OAuthFields } from '../credentials/oauth-fields.js';
import { TlsFields } from '../credentials/tls-fields.js';
import { useWrite } from '../session/use-write.js';
import { FilterFields } from '../shaping/filter-fields.js';
import { KindFields, KindNotice } from '../shaping/kind-fields.js';
import { Preview } from '../shaping/preview.js';
import { useShaping, type ShapingDrafts } from '../shaping/use-shaping.js';
import { generateSecret, OwnSecretFields } from '../signing/own-secret-fields.js';
import { plural } from '../text/format.js';
import { FormDialog } from '../ui/dialog.js';
import { Choice, TextField } from '../ui/fields.js';
import { Fold } from '../ui/fold.js';
import { useShowOutcome } from '../ui/outcome-dialog.js';
import { useToast } from '../ui/toast.js';
import { Notice } from '../ui/tone.js';
import { saveEdits, type ShownField } from './endpoint-edits.js';
import { hasMaskedPassword, leavesOrigin, withPassword } from './endpoint-url.js';

import { EventChoices, STANDARD_EVENTS, toEventTypes } from './event-choices.js';
import { HeaderFields, repeatedHeader, withoutValues, type HeaderRow } from './header-fields.js';
import { Warnings } from './warnings.js';

interface Typed extends ShapingDrafts {
  url?: string;
  description?: string;
  rate_limit?: string;
  event_types?: string[];
  ordered?: boolean;
}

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
  // Only what has been touched.
  const [typed, setTyped] = useState<Typed>({});
  const type = (more: Typed): void => setTyped((earlier) => ({ ...earlier, ...more }));
  const [typedHeaders, setTypedHeaders] = useState<HeaderRow[] | null>(null);
  const [password, setPassword] = useState('');
  const [typedCredentials, setCredentials] = useState<CredentialDrafts>({});
  const [secret, setSecret] = useState<string | null>();
  // Made once, so that trying again after a lost answer sends the same request.
  const [generatedSecret] = useState(generateSecret);
  const url = typed.url ?? opened?.url ?? '';
  const description = typed.description ?? opened?.description ?? '';
  const rateLimit = typed.rate_limit ?? String(opened?.rate_limit ?? '');
  const events = typed.event_types;

  // Saved credentials were meant for the old server, so for another one they must be typed again or removed.
  const moved = opened !== undefined && leavesOrigin(opened.url, url);
  const asksForPassword = moved && hasMaskedPassword(url);
  const headers = typedHeaders ?? (moved ? withoutValues(opened.headers) : null);
  const credentialsMoved = opened !== undefined && movesCredentials(opened, url, typedCredentials.auth);
  const credentials = credentialsMoved ? askAgain(opened, typedCredentials) : typedCredentials;
  const chosenEvents = events ?? opened?.event_types ?? STANDARD_EVENTS;
  const shaping = useShaping(typed, { account, opened, url, moved, events: chosenEvents });
  const ordered = typed.ordered ?? opened?.ordered ?? (shaping.type === 'sqs' && url.trim().endsWith('.fifo'));

  /** A field that was typed in and put back follows the other person's change, like one that was never touched. */
  function catchUp(current: Endpoint, changed: ShownField[]): void {
    setOpened(current);
    setTyped((earlier) => Object.fromEntries([...changed, 'aws' as const].map((field) => [field, earlier[field]])));
  }

  const write = useWrite(
    (client) => {
      const values: NewEndpoint = {
        url: asksForPassword ? withPassword(url, password) : url,
        description: typed.description === undefined ? undefined : typed.description.trim() || null,
        rate_limit: rateLimit === '' ? null : Number(rateLimit),
        event_types: events ? toEventTypes(events) : undefined,
        headers: headers
          ? Object.fromEntries(headers.map(({ name, value }) => [name.trim(), value.trim()]))
          : undefined,
        ordered,
        secret: typeof secret === 'string' ? secret.trim() || generatedSecret : secret,
        ...toCredentials(credentials),
        ...shaping.values,
      };
      return opened ? saveEdits(client, account, opened, values, catchUp) : client.createEndpoint(account, values);
    },
    ({ warnings }) => {
      toast(endpoint ? 'Endpoint saved.' : 'Endpoint added. Send it a test to check it.');
      onClose();
      if (warnings?.length) showOutcome({ title: 'Endpoint saved, with a warning', body: <Warnings of={warnings} /> });
    },
  );
  const { filter: badFilter, template: badTemplate } = shaping.problems;
  const isFaulty = events?.length === 0 || repeatedHeader(headers ?? []) >= 0 || Boolean(badFilter ?? badTemplate);

  return (
    <FormDialog
      title={endpoint ? 'Edit endpoint' : 'Add an endpoint'}
      submit={endpoint ? 'Save changes' : 'Add endpoint'}
      write={write}
      onSubmit={() => isFaulty || write.mutate()}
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
        field="url"
        value={url}
        onChange={(url) => type({ url })}
      />
      <KindNotice shaping={shaping} onChange={type} />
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
        field="description"
        value={description}
        onChange={(description) => type({ description })}
      />
      <Fold
        title="More options"
        state={plural(chosenEvents.length, 'event type')}
        demanded={endpoint !== undefined || shaping.type !== 'webhook'}
      >
        <EventChoices chosen={chosenEvents} onChange={(event_types) => type({ event_types })} />
        <div>
          <FilterFields shaping={shaping} onChange={(filter) => type({ filter })} />
          <KindFields shaping={shaping} typedAws={typed.aws} onChange={type} />
          <Preview account={account} events={chosenEvents} shaping={shaping} />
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
              field="rate_limit"
              value={rateLimit}
              onChange={(rate_limit) => type({ rate_limit })}
            />
            <HeaderFields saved={opened?.headers ?? []} rows={headers} onChange={setTypedHeaders} />
          </Fold>
          <Fold title="Order" state={ordered ? 'One at a time' : 'Any order'}>
            <Choice
              label="Deliver one at a time, in order"
              hint="It is slower, and a delivery that is being retried holds back all later ones."
              checked={ordered}
              onChange={(checked) => type({ ordered: checked })}
            />
          </Fold>
          <TlsFields
            saved={opened?.tls ?? null}
            draft={credentials.tls}
            moved={credentialsMoved}
            onChange={(tls) => setCredentials((drafts) => ({ ...drafts, tls }))}
          />
          <OAuthFields
            saved={opened?.auth ?? null}
            draft={credentials.auth}
            moved={credentialsMoved}
            onChange={(auth) => setCredentials((drafts) => ({ ...drafts, auth }))}
          />
          <OwnSecretFields saved={opened} draft={secret} onChange={setSecret} />
        </div>
      </Fold>
    </FormDialog>
  );
}
