// What one customer should get, by the manual. It imports nothing, and its time is whole minutes.

export const ENDPOINTS = ['a', 'b', 'c'] as const;
/** The origins of per-request URLs. */
export const ORIGINS = ['x', 'y'] as const;
export const PLACES = [...ENDPOINTS, ...ORIGINS];
export type Place = (typeof PLACES)[number];

/** A type that an admin has added. */
export const ADDED_TYPE = 'document.signed';

export const ANSWERS = ['200', '500', 'nonsense', '429'] as const;
export type Answer = (typeof ANSWERS)[number];
/** What each 429 asks for. */
export const RETRY_AFTER = 10;
const SCHEDULE = [1, 5, 30, 120, 1440];

export interface Endpoint {
  place: Place;
  state: 'enabled' | 'disabled' | 'deleted';
  pausedUntil: number;
  ordered: boolean;
  /** It lists the added type, and the standard three. Otherwise it has no list. */
  listsTypes?: boolean;
  rateLimit: number | null;
  secret: string | null;
  /** Its filter: more pages than this. */
  overPages?: number;
  filterChanges?: number;
  /** The number of its template. */
  template?: number;
}

export interface Message {
  name: string;
  event: string;
  url?: Place;
  itemEvents?: boolean;
  pages?: number;
  test?: true;
}

export interface Delivery {
  journey: Journey;
  status: 'pending' | 'retrying' | 'succeeded' | 'failed' | 'cancelled';
  attempts: number;
  automaticFailures: number;
  /** The next automatic attempt. */
  dueAt: number | null;
  retryAsked: boolean;
  request: { manual: boolean; servesRetry: boolean } | null;
  withdrawn: false | 'cancelled' | 'dismissed';
  /** Deliveries of a journey share a dedup key when this is the same. */
  arrivalsBefore: number;
  turn: number;
  /** A bulk action sent it while its endpoint was not ordered, so its turn among the action's others is not promised. */
  inAnyOrder?: boolean;
}

/** A message at one destination. */
export interface Journey {
  message: Message;
  place: Place;
  /** Oldest first. */
  deliveries: Delivery[];
  missed: false | 'owed' | 'withdrawn';
  arrivals: number;
  /** One of its retries has succeeded since the newest delivery began. */
  arrivedByRetry: boolean;
  timesSent: number;
}

export interface Post {
  delivery: Delivery;
  attempt: number;
  arrivalsBefore: number;
  /** The first also makes `X-PdfRelay-Signature`. */
  secrets: string[];
  template?: number;
}

export type Standing = 'in_flight' | 'arrived' | 'withdrawn' | 'not_owed' | 'waiting' | 'owed';

const isFinished = ({ status }: Delivery): boolean => status !== 'pending' && status !== 'retrying';
export const isOpen = (delivery: Delivery): boolean => !isFinished(delivery) || delivery.retryAsked;

export class Model {
  now: number;
  pausedUntil = 0;
  secret = 'secret0';
  previousSecret = { secret: '', until: 0 };
  batch: { id: string; url?: Place; missing: number } | null = null;
  readonly endpoints: Endpoint[] = [];
  readonly messages: Message[] = [];
  readonly journeys: Journey[] = [];
  readonly deliveries: Delivery[] = [];
  readonly answers = new Map<Place, Answer>();
  /** Receivers keep the requests of the message with this name waiting. */
  slowMessage: string | null = null;
  /** Since the last comparison. */
  posts: Post[] = [];
  private turns = 0;

  constructor(readonly startedAt: number) {
    this.now = startedAt;
  }

  endpointAt(place: Place): Endpoint | undefined {
    return this.endpoints.find((endpoint) => endpoint.place === place);
  }

  /** Something can be sent there. */
  isReachable(place: Place): boolean {
    return (this.endpointAt(place)?.state ?? 'enabled') === 'enabled';
  }

  isPaused(place: Place): boolean {
    return Math.max(this.pausedUntil, this.endpointAt(place)?.pausedUntil ?? 0) > this.now;
  }

  wants({ event, itemEvents }: Message, place: Place): boolean {
    const endpoint = this.endpointAt(place);
    if (endpoint?.listsTypes) return event !== 'batch.item.completed';
    if (event === ADDED_TYPE) return !endpoint;
    return event !== 'batch.item.completed' || itemEvents === true;
  }

  passes({ pages }: Message, place: Place): boolean {
    const { overPages } = this.endpointAt(place) ?? {};
    return overPages === undefined || (pages !== undefined && pages > overPages);
  }

  journey(message: Message, place: Place): Journey {
    let journey = this.journeys.find((one) => one.message === message && one.place === place);
    if (!journey) {
      journey = { message, place, deliveries: [], missed: false, arrivals: 0, arrivedByRetry: false, timesSent: 0 };
      this.journeys.push(journey);
    }
    return journey;
  }

  standing({ message, place, deliveries, missed, arrivedByRetry }: Journey): Standing {
    const newest = deliveries.at(-1);
    if (deliveries.some((one) => one.request) || newest?.retryAsked || newest?.status === 'pending') return 'in_flight';
    if (newest?.status === 'succeeded' || arrivedByRetry) return 'arrived';
    if (newest ? newest.withdrawn : missed === 'withdrawn') return 'withdrawn';
    const wentElsewhere =
      place === message.url &&
      this.deliveries.some(({ journey }) => journey.message === message && journey.place !== place);
    if (message.test || wentElsewhere || this.endpointAt(place)?.state === 'deleted') return 'not_owed';
    if (!newest) return missed ? 'owed' : 'not_owed';
    return newest.status === 'retrying' ? 'waiting' : 'owed';
  }

  publish(message: Message): 'accepted' | 'skipped' {
    this.messages.push(message);
    const before = this.deliveries.length;
    const places = message.url ? [message.url] : this.endpoints.map(({ place }) => place);
    for (const place of places) {
      if (!this.wants(message, place) || !this.passes(message, place)) continue;
      if (this.isReachable(place)) this.deliver(this.journey(message, place));
      else if (this.endpointAt(place)?.state === 'disabled') this.journey(message, place).missed = 'owed';
    }
    return this.deliveries.length > before ? 'accepted' : 'skipped';
  }

  deliver(journey: Journey): void {
    const delivery: Delivery = {
      journey,
      status: 'pending',
      attempts: 0,
      automaticFailures: 0,
      dueAt: this.now,
      retryAsked: false,
      request: null,
      withdrawn: false,
      arrivalsBefore: journey.arrivals,
      turn: this.turns++,
    };
    // Sending a message to an endpoint ends a dismissal at its own URL.
    for (const other of this.deliveries.filter((one) => one.journey.message === journey.message)) {
      if (other.journey.place === journey.message.url && other.withdrawn === 'dismissed') other.withdrawn = false;
    }
    this.deliveries.push(delivery);
    journey.deliveries.push(delivery);
    journey.arrivedByRetry = false;
    journey.timesSent++;
  }

  retry(delivery: Delivery): void {
    if (delivery.retryAsked && !delivery.request?.servesRetry) return;
    if (!isOpen(delivery)) [delivery.turn, delivery.inAnyOrder] = [this.turns++, false];
    if (delivery.request) delivery.request.servesRetry = false;
    delivery.retryAsked = true;
    delivery.withdrawn = false;
    delivery.arrivalsBefore = delivery.journey.arrivals;
    delivery.journey.timesSent++;
  }

  cancel(delivery: Delivery, { byHand = false } = {}): void {
    if (!isOpen(delivery)) return;
    if (!isFinished(delivery)) delivery.status = 'cancelled';
    if (delivery.request) delivery.request.servesRetry = false;
    delivery.dueAt = null;
    delivery.retryAsked = false;
    delivery.withdrawn = byHand && 'cancelled';
  }

  dismiss(journey: Journey): void {
    const newest = journey.deliveries.at(-1);
    if (newest) newest.withdrawn = 'dismissed';
    else journey.missed = 'withdrawn';
  }

  /** Makes every attempt that is due, until nothing more happens without a call or time passing. */
  settle(): void {
    for (;;) {
      const answered = this.deliveries.find((one) => one.request && one.journey.message.name !== this.slowMessage);
      const due = answered ? undefined : this.deliveries.find((one) => this.mayStart(one));
      if (answered) this.end(answered);
      else if (due) this.start(due);
      else return;
    }
  }

  private mayStart(delivery: Delivery): boolean {
    const { message, place } = delivery.journey;
    if (delivery.request || !(delivery.retryAsked || (delivery.dueAt ?? Infinity) <= this.now)) return false;
    if (message.test) return true;
    const holdsItUp = (other: Delivery): boolean =>
      other.journey.place === place && (other.request !== null || (isOpen(other) && other.turn < delivery.turn));
    return !this.isPaused(place) && !(this.endpointAt(place)?.ordered && this.deliveries.some(holdsItUp));
  }

  private start(delivery: Delivery): void {
    const { retryAsked, attempts, arrivalsBefore, journey } = delivery;
    const own = this.endpointAt(journey.place)?.secret;
    const overlapping = this.previousSecret.until > this.now ? [this.previousSecret.secret] : [];
    const secrets = own ? [own] : [...overlapping, this.secret];
    delivery.request = { manual: retryAsked, servesRetry: retryAsked };
    this.posts.push({
      delivery,
      attempt: attempts + 1,
      arrivalsBefore,
      secrets,
      template: this.endpointAt(journey.place)?.template,
    });
  }

  private end(delivery: Delivery): void {
    const { journey, request } = delivery;
    const answer = this.answers.get(journey.place) ?? '200';
    delivery.request = null;
    delivery.attempts++;
    if (answer === '200' || request?.servesRetry) delivery.retryAsked = false;
    if (answer === '200') {
      delivery.status = 'succeeded';
      delivery.dueAt = null;
      journey.arrivals++;
      journey.arrivedByRetry ||= delivery.attempts > 1 || request?.manual === true;
    } else if (!isFinished(delivery)) {
      const asked = answer === '429' ? RETRY_AFTER : 0;
      const wait = request?.manual ? 0 : journey.message.test ? undefined : SCHEDULE[delivery.automaticFailures++];
      delivery.status = wait === undefined ? 'failed' : 'retrying';
      delivery.dueAt = wait === undefined ? null : Math.max(delivery.dueAt ?? 0, this.now + Math.max(wait, asked));
    }
  }
}
