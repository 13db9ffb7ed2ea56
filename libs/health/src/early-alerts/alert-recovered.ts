import type { Append } from '#event-store';
import type { Alert } from '../alerts.js';
import type { DestinationSignal } from '../projection/read-signals.js';
import { takeAlerted } from './alerted-rows.js';

/**
 * Gives `destination.recovered` for the first success of each destination that has had `destination.failing`, even if
 * ALERT_AFTER has been unset since. An endpoint that is deleted first gets none.
 */
export async function alertRecovered(tx: Append, signals: readonly DestinationSignal[]): Promise<Alert[]> {
  const endings = signals.filter(({ signal }) => signal.kind === 'succeeded' || signal.kind === 'deleted');
  const firstEndings = new Map(endings.toReversed().map((ending) => [ending.destination.id, ending]));
  return (await takeAlerted(tx, [...firstEndings.keys()])).flatMap(({ id, failingSince, alertedAt }): Alert | [] => {
    const ending = firstEndings.get(id);
    if (ending?.signal.kind !== 'succeeded') return [];
    const { accountId, endpointId, origin } = ending.destination;
    // Receivers order alerts by their time, and the success may have been on its way while the first was recorded.
    const at = new Date(Math.max(ending.signal.at.getTime(), alertedAt.getTime() + 1));
    return {
      event: 'destination.recovered',
      at,
      accountId,
      endpointId,
      origin,
      failingSince,
      deliveryId: ending.stream,
    };
  });
}
