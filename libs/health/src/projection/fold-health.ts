import type { Session } from '#platform';
import type { Alert } from '../alerts.js';
import type { Destination } from './destination.js';
import { awaitsSuccess, isWell, nextHealth, WELL, type Health } from './health.js';
import { readSignals, type DestinationSignal, type SignalRange } from './read-signals.js';

export interface DestinationHealth {
  destination: Destination;
  health: Health;
}

/** By destination id. A destination that is well has no entry. */
export type HealthById = Map<string, DestinationHealth>;

/** Changes `states`, and gives the alerts that the signals call for. */
export function applySignals(states: HealthById, signals: readonly DestinationSignal[]): Alert[] {
  return signals.flatMap(({ destination, signal, stream: deliveryId }): Alert | [] => {
    const { id, accountId, endpointId, origin } = destination;
    const { health, alert: event } = nextHealth(states.get(id)?.health ?? WELL, signal);
    if (isWell(health)) states.delete(id);
    else states.set(id, { destination, health });
    if (!event || !endpointId) return [];
    return { event, at: signal.at, accountId, endpointId, origin, deliveryId, failingSince: health.streak?.since };
  });
}

/** Takes `states` through a range of history in memory. It writes nothing and alerts nobody. */
export async function foldRange(session: Session, states: HealthById, range: SignalRange): Promise<void> {
  const awaiting = [...states.values()].flatMap(({ destination, health }) =>
    awaitsSuccess(health) ? destination : [],
  );
  applySignals(states, await readSignals(session, range, awaiting));
}
