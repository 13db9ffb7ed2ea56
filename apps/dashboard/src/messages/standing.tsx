import type { MessageDestination } from '#client/rest';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLive } from '../session/requests.js';
import { Time } from '../ui/time.js';
import { Notice } from '../ui/tone.js';

/** How a message stands at each place that it was sent to or missed. */
export function useDestinations(account: string, message: string): UseQueryResult<MessageDestination[]> {
  return useLive(
    ['destinations', account, message],
    async (client) => (await client.listMessageDestinations(account, message)).data,
  );
}

/** A message has at most one URL of its own, which null stands for. */
export function standingAt(
  destinations: MessageDestination[] | undefined,
  endpointId: string | null,
): MessageDestination | undefined {
  return destinations?.find(({ endpoint_id }) => endpoint_id === endpointId);
}

export function wouldBeACopy(destination: MessageDestination | undefined): boolean {
  return destination !== undefined && (destination.arrivals > 0 || destination.standing === 'in_flight');
}

export function CopyWarning({ destination }: { destination: MessageDestination | undefined }): ReactNode {
  if (!destination || !wouldBeACopy(destination)) return null;
  return destination.arrived_at ? (
    <Notice tone="warn" role="status" title="This message has arrived there already">
      <p>
        That was on <Time at={destination.arrived_at} />. If you send it again, the server gets another copy.
      </p>
    </Notice>
  ) : (
    <Notice tone="warn" role="status" title="This message is on its way there">
      Wait for the answer first, or the server may get it twice.
    </Notice>
  );
}
