import type { AttemptError } from '#sender';

/** One thing that a customer is to be told. It is stored as JSON, and holds no more of a URL than its origin. */
export type Notice = { endpointId: string | null; origin: string; at: string } & (
  | { kind: 'failing'; since: string; error: AttemptError | null; statusCode: number | null }
  | { kind: 'ran out'; error: AttemptError | null; statusCode: number | null }
  | { kind: 'recovered'; since: string }
  | { kind: 'expiring'; certificate: 'client' | 'authority'; expiresAt: string }
);

/** What makes two notices about a destination the same, so that only the first is told. */
export function occasionOf(notice: Notice): string {
  switch (notice.kind) {
    case 'failing':
    case 'recovered':
      return notice.since;
    // In a long outage another delivery runs out every moment. Once a day is enough to say so.
    case 'ran out':
      return notice.at.slice(0, 10);
    case 'expiring':
      return `${notice.certificate} ${notice.expiresAt}`;
  }
}
