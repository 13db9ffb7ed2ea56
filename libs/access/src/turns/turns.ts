export interface Turn {
  /** Whose call it is. Calls of different parties never wait for each other here. */
  party: string;
  /** A party's calls to one route run one at a time, in order of arrival. */
  route: string;
  /** Reads and writes have separate places, so long bulk work never takes those of the reads. */
  kind: 'read' | 'write';
  start: () => void;
}

/** How many of a party's reads run at once, and how many of its writes. */
const PLACES = 3;

interface Party {
  running: Set<Turn>;
  waiting: Set<Turn>;
}

/** Decides when each call may start, so that a party with many at once uses no more than one with a few. */
export class Turns {
  private readonly parties = new Map<string, Party>();

  /** Starts the call now or later. False, and the call is forgotten, if it would wait behind `mostWaiting` others. */
  join(call: Turn, mostWaiting = Infinity): boolean {
    const party = this.parties.get(call.party) ?? { running: new Set(), waiting: new Set() };
    this.parties.set(call.party, party);
    if (mayStart(party, call)) start(party, call);
    else if (party.waiting.size < mostWaiting) party.waiting.add(call);
    else return false;
    return true;
  }

  /** True if the call was still waiting; it will then never start. One that is running keeps its place. */
  withdraw(call: Turn): boolean {
    return this.parties.get(call.party)?.waiting.delete(call) ?? false;
  }

  /** Gives the place of a running call to the next. */
  finish(call: Turn): void {
    const party = this.parties.get(call.party);
    if (!party?.running.delete(call)) return;
    for (const next of party.waiting) if (mayStart(party, next)) start(party, next);
    if (party.running.size === 0) this.parties.delete(call.party);
  }
}

function mayStart({ running }: Party, { route, kind }: Turn): boolean {
  let alike = 0;
  for (const other of running) {
    if (other.route === route) return false;
    if (other.kind === kind) alike++;
  }
  return alike < PLACES;
}

function start(party: Party, call: Turn): void {
  party.waiting.delete(call);
  party.running.add(call);
  call.start();
}
