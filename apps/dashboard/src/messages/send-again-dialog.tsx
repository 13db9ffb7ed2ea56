import type { Delivery } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { useEndpoints } from '../accounts/use-account.js';
import { isFinished } from '../deliveries/status.js';
import { paths } from '../navigation/paths.js';
import { HeldByPause } from '../pause/pause-notice.js';
import { useWrite } from '../session/use-write.js';
import { Dialog, FormDialog } from '../ui/dialog.js';
import { SelectField } from '../ui/fields.js';
import { Loaded, Refusal } from '../ui/states.js';
import { useToast } from '../ui/toast.js';
import { Notice } from '../ui/tone.js';
import { CopyWarning, standingAt, useDestinations, wouldBeACopy } from './standing.js';

/** The option for the URL that came with the job. */
const OWN_URL = '';

interface SendAgainDialogProps {
  account: string;
  messageId: string;
  /** The delivery to try once more. Without one, the dialog asks where to send. */
  delivery?: Delivery;
  onClose: () => void;
}

/** Sends one message, and says first if it has arrived or is on its way. */
export function SendAgainDialog({ account, messageId, delivery, onClose }: SendAgainDialogProps): ReactNode {
  const [navigate, toast] = [useNavigate(), useToast()];
  const endpoints = useEndpoints(account);
  const destinations = useDestinations(account, messageId);
  const ownUrl = standingAt(destinations.data, null);
  const options = [
    ...(ownUrl?.delivery_id ? [{ value: OWN_URL, label: `The job’s own URL, at ${ownUrl.origin}` }] : []),
    ...(endpoints.data ?? []).filter(({ enabled }) => enabled).map(({ id, url }) => ({ value: id, label: url })),
  ];
  // Fixed once it is known, so that a refresh cannot change where the message goes.
  const [chosen, setChosen] = useState(delivery && (delivery.endpoint_id ?? OWN_URL));
  const owed = options.find(({ value }) => standingAt(destinations.data, value || null)?.standing === 'owed');
  const suggested = destinations.data && endpoints.data && (owed ?? options[0]);
  if (chosen === undefined && suggested) setChosen(suggested.value);

  const endpointId = chosen || null;
  const endpoint = endpoints.data?.find(({ id }) => id === endpointId);
  const there = standingAt(destinations.data, endpointId);
  // A second delivery beside one that is still open would arrive as well.
  const reuses = endpointId === null || there?.standing === 'waiting' || there?.standing === 'in_flight';
  const retried = delivery?.id ?? (reuses ? there?.delivery_id : null);
  const warned = wouldBeACopy(there);
  // A second try repeats the first one's request, although its lost answer has changed how the message stands.
  const [tried, setTried] = useState<{ chosen: string | undefined; retried: typeof retried }>();
  const write = useWrite(
    async (client, id: typeof retried) =>
      id
        ? (await client.retryDelivery(account, id)).id
        : (await client.resendMessage(account, messageId, { endpoint_id: chosen ?? '' })).delivery_id,
    (id) => {
      onClose();
      if (delivery) toast('Sending it again.');
      else void navigate(paths.delivery(account, id));
    },
    {
      stillHolds: async (client) =>
        warned ||
        !wouldBeACopy(standingAt((await client.listMessageDestinations(account, messageId)).data, endpointId)),
    },
  );

  function submit(): void {
    const request = tried && tried.chosen === chosen ? tried : { chosen, retried };
    setTried(request);
    write.mutate(request.retried);
  }

  if (chosen === undefined) {
    return (
      <Dialog title="Send this message" onClose={onClose}>
        <Loaded query={destinations}>
          {() => (
            <Loaded query={endpoints}>
              {() => (
                <p>
                  No endpoint is enabled. Add or enable one in <Link to={paths.settings(account)}>Settings</Link>, then
                  come back here.
                </p>
              )}
            </Loaded>
          )}
        </Loaded>
      </Dialog>
    );
  }
  const waitsItsTurn =
    !delivery?.test && (delivery && !isFinished(delivery.status) ? delivery.waiting_for !== null : endpoint?.ordered);
  return (
    <FormDialog
      title={delivery || there ? 'Send this message again?' : 'Send this message?'}
      submit={warned ? 'Send another copy' : 'Send'}
      idle={destinations.data === undefined}
      write={write}
      onSubmit={submit}
      onClose={onClose}
    >
      <CopyWarning destination={there} />
      <Refusal error={destinations.error} />
      {delivery ? (
        <p>
          The same <strong>{delivery.event}</strong> payload for <code>{delivery.job_id ?? delivery.batch_id}</code> is
          sent once more, to {endpointId === null ? 'the URL that came with the job' : 'the endpoint’s current URL'}.
          {delivery.status === 'retrying' && ' Its automatic retries keep their schedule.'}
        </p>
      ) : (
        <SelectField
          label="Send to"
          hint={
            retried ? 'Its delivery there gets one more attempt.' : 'It goes as a new delivery, with the usual retries.'
          }
          options={options}
          value={chosen}
          onChange={setChosen}
        />
      )}
      {!delivery?.test && <HeldByPause account={account} endpoint={endpoint} />}
      {waitsItsTurn && (
        <Notice tone="info">Its endpoint takes deliveries in order, so it waits for those ahead of it.</Notice>
      )}
    </FormDialog>
  );
}
