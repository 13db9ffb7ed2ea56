import type { Alert } from './alerts.js';
import type { DestinationSignal } from './projection/read-signals.js';

/** One `delivery.exhausted` for each destination at which deliveries ran out of retries. */
export function alertExhausted(signals: readonly DestinationSignal[]): Alert[] {
  const alerts = new Map<string, Alert>();
  for (const { destination, signal } of signals) {
    const { id, ...where } = destination;
    if (alerts.has(id) || !(signal.kind === 'exhausted' || (signal.kind === 'origin failed' && signal.exhausted)))
      continue;
    const { error: lastError, statusCode: lastStatusCode } = signal.failure;
    alerts.set(id, { event: 'delivery.exhausted', at: signal.at, ...where, lastError, lastStatusCode });
  }
  return [...alerts.values()];
}
