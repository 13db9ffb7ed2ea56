const LISTED = 50;

/** What a verification found wrong. Only the first few are kept, so that memory does not grow with the damage. */
export class Findings {
  readonly listed: string[] = [];
  count = 0;

  add(finding: string): void {
    this.count += 1;
    if (this.listed.length < LISTED) this.listed.push(finding);
  }
}

/** "event 7 is" or "events 7 to 9 are". */
export function eventsAre(first: number, last: number): string {
  return first === last ? `event ${first} is` : `events ${first} to ${last} are`;
}
