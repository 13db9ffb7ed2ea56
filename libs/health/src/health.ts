/** What is remembered of an endpoint in trouble. One that is `WELL` has no row. */
export interface Health {
  /** The failures since its last success or fresh start. */
  streak: { since: Date; lastAt: Date; exhausted: boolean } | null;
  /** The last alert said that it is failing or disabled. A fresh start keeps this, so that its recovery is told. */
  alerted: boolean;
}

export const WELL: Health = { streak: null, alerted: false };

/** `exhausted`: a delivery ran out of retries. `restarted`: it was switched off or on, or given another URL. */
export type SignalKind = 'succeeded' | 'failed' | 'exhausted' | 'restarted' | 'deleted';

export interface Step {
  health: Health;
  alert?: 'endpoint.failing' | 'endpoint.recovered';
}

export function nextHealth({ streak, alerted }: Health, kind: SignalKind, at: Date): Step {
  const since = streak?.since ?? at;
  switch (kind) {
    case 'succeeded':
      return { health: WELL, alert: alerted ? 'endpoint.recovered' : undefined };
    case 'failed':
      return { health: { streak: { since, lastAt: at, exhausted: streak?.exhausted ?? false }, alerted } };
    case 'exhausted':
      return {
        health: { streak: { since, lastAt: at, exhausted: true }, alerted: true },
        alert: streak?.exhausted ? undefined : 'endpoint.failing',
      };
    case 'restarted':
      return { health: { streak: null, alerted } };
    case 'deleted':
      return { health: WELL };
  }
}
