import { uniqueName } from '../harness/index.js';
import type { ReceivedRequest, Reply } from '../harness/receiver.js';
import { Model, RETRY_AFTER, type Delivery, type Message, type Place } from './model.js';
import type { World } from './world.js';

export const nameOf = (delivery: Delivery): string => {
  const { message, place, deliveries } = delivery.journey;
  return `${message.name}>${place}#${deliveries.indexOf(delivery) + 1}`;
};

/** One sequence's account on the server, beside its model. It knows the ids of what the model knows by name. */
export class Account {
  readonly id = uniqueName('acct');
  readonly model: Model;
  private readonly told: string[] = [];
  /** Of endpoints, messages and deliveries. */
  readonly ids = new Map<string, string>();
  readonly secrets: string[];
  /** Since the last comparison. */
  posts: { place: Place; request: ReceivedRequest }[] = [];
  /** The model's name for each dedup key that was seen. */
  readonly dedupKeys = new Map<string, string>();
  /** Makes the real call of the last dry run. */
  confirm: (() => Promise<void>) | null = null;
  /** Since the last comparison, a call has written something or a slow request has been answered. */
  isTouched = false;
  private unanswered: typeof this.posts = [];

  constructor(readonly world: World) {
    this.model = new Model(world.minute);
    this.secrets = [this.model.secret];
    world.listeners.set(this.id, (place, request) => {
      this.posts.push({ place, request });
      if (this.messageName(request.json.data) !== this.model.slowMessage) return this.replyAt(place);
      this.unanswered.push({ place, request });
      return 'hang';
    });
  }

  /** From a webhook's `data`, or a row of a list. */
  messageName({ job_id, batch_id, test }: { job_id?: string; batch_id?: string; test?: boolean }): string {
    return test ? 'test' : (job_id ?? batch_id ?? '');
  }

  urlOf(place: Place): string {
    return `${this.world.origins.get(place)}/${this.id}`;
  }

  /** Of an endpoint's id, or else of a URL. */
  placeOf(endpointId: string | null, url: string): string {
    const [place = url] = endpointId
      ? ([...this.ids].find(([, id]) => id === endpointId) ?? [])
      : ([...this.world.origins].find(([, origin]) => origin === new URL(url).origin) ?? []);
    return place;
  }

  pathOf(thing: Place | Delivery): string {
    return typeof thing === 'string'
      ? `/endpoints/${this.ids.get(thing)}`
      : `/deliveries/${this.ids.get(nameOf(thing))}`;
  }

  async messagePath({ name }: Message): Promise<string> {
    if (!this.ids.has(name)) {
      for (const row of (await this.call('GET', '/messages?limit=1000')).data)
        this.ids.set(this.messageName(row), row.id);
    }
    return `/messages/${this.ids.get(name)}`;
  }

  /** A call under the account's path, or from the root if that begins with `/v1`. It must succeed, or get `refusal`. */
  async call(method: string, path: string, body?: unknown, refusal?: number | false): Promise<any> {
    if (method !== 'GET') {
      this.tell(`${method} ${path || '/'} ${JSON.stringify(body) ?? ''}`);
      this.isTouched = true;
    }
    const reply = await this.world.call(method, path.startsWith('/v1') ? path : `/v1/accounts/${this.id}${path}`, body);
    if (refusal ? reply.status === refusal : reply.status < 300) return reply.body;
    throw new Error(
      `${method} ${path} answered ${reply.status}, not ${refusal || '2xx'}: ${JSON.stringify(reply.body)}`,
    );
  }

  tell(line: string): void {
    this.told.push(line);
  }

  /** What was done, for the report of a difference. */
  get story(): string[] {
    const names = [...this.ids, ...this.world.origins, ['A', this.id] as const];
    return this.told.map((line) => names.reduce((text, [name, id]) => text.replaceAll(id, name), line));
  }

  answerSlowRequests(): void {
    this.model.slowMessage = null;
    this.isTouched ||= this.unanswered.length > 0;
    for (const { place, request } of this.unanswered.splice(0)) request.answer(this.replyAt(place));
  }

  /** No connection is kept, since one that closes as it is reused adds a free attempt. */
  private replyAt(place: Place): Reply {
    const answer = this.model.answers.get(place) ?? '200';
    if (answer === 'nonsense') return { raw: 'This is not HTTP.\r\n\r\n' };
    return { status: Number(answer), headers: { connection: 'close', 'retry-after': String(RETRY_AFTER * 60) } };
  }
}

/** A secret long enough to be accepted. */
export const secretText = (name: string): string => name.padEnd(32, '-');
