import { createHmac } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { onCleanUp, waitFor, type Api, type Reply } from '../harness/index.js';
import { startReceiver, type Receiver } from '../harness/receiver.js';

export const PROBE_ACCOUNT = 'acct_probe';
const ACCOUNT = `/v1/accounts/${PROBE_ACCOUNT}`;
/** A server may be paused, or its link hanging. */
const PATIENCE_MS = 2000;

/** A request for a message that was published after a failover. */
export interface ProbePost {
  jobId: string;
  /** Whether it had a URL or secret that a failover before had undone. */
  undoneUrl: boolean;
  undoneSecret: boolean;
}

const statusOf = (call: Promise<Reply>): Promise<number | null> =>
  Promise.race([call.then(({ status }) => status).catch(() => null), sleep(PATIENCE_MS, null)]);

/**
 * An account outside the ledger, whose URL and secret change while the standby is behind and again afterwards. The
 * database then has the same versions twice, with other values.
 */
export class Probe {
  private readonly undone = new Set<string>();
  private readonly publishedAfter = new Map<string, ReadonlySet<string>>();
  private turn = 0;

  constructor(
    private readonly apis: readonly Api[],
    private readonly receiver: Receiver,
    private readonly endpoint: string,
  ) {}

  get posts(): ProbePost[] {
    return this.receiver.requests.flatMap(({ json, path, body, headers }) => {
      const jobId = json.data.job_id;
      const undone = this.publishedAfter.get(jobId);
      if (!undone) return [];
      const signs = (secret: string): boolean =>
        headers['x-pdfrelay-signature'] === createHmac('sha256', secret).update(body).digest('hex');
      return { jobId, undoneUrl: undone.has(path), undoneSecret: [...undone].some(signs) };
    });
  }

  /** Only what was answered before `lag` ended is known to be undone. Each server then gets it into its caches. */
  async changeInLostTime(lag: Promise<unknown>): Promise<void> {
    const answered: string[] = [];
    let isOver = false;
    const changeAndUse = async (): Promise<void> => {
      while (!isOver && !(await this.change(answered))) await sleep(50);
      await this.publishEverywhere();
    };
    void changeAndUse();
    await lag;
    isOver = true;
    for (const value of answered) this.undone.add(value);
  }

  async changeAfterwards(): Promise<void> {
    await waitFor(() => this.change([]), { timeoutMs: 20_000 }).catch(() => false);
    await this.resume();
    await this.publishEverywhere(new Set(this.undone));
  }

  /** `restored` may have paused it. */
  async resume(): Promise<void> {
    await Promise.all(this.apis.map((api) => statusOf(api.post(`${ACCOUNT}/resume`))));
  }

  private async change(answered: string[]): Promise<boolean> {
    const api = this.apis[++this.turn % this.apis.length]!;
    const [path, secret] = [`/probe/${this.turn}`, `secret-of-the-probe-${this.turn}`];
    if ((await statusOf(api.patch(this.endpoint, { url: this.receiver.origin + path }))) !== 200) return false;
    answered.push(path);
    if ((await statusOf(api.post(`${ACCOUNT}/secret/rotate`, { secret, overlap_seconds: 0 }))) !== 200) return false;
    answered.push(secret);
    return true;
  }

  private async publishEverywhere(undone?: ReadonlySet<string>): Promise<void> {
    await Promise.all(
      this.apis.map((api) => {
        const job_id = `probe_${++this.turn}`;
        if (undone) this.publishedAfter.set(job_id, undone);
        const message = { event: 'job.completed', account_id: PROBE_ACCOUNT, data: { job_id } };
        const isTaken = async (): Promise<boolean> => (await statusOf(api.post('/v1/messages', message))) === 202;
        return waitFor(isTaken, { timeoutMs: 10_000 }).catch(() => false);
      }),
    );
  }
}

export async function openProbe(apis: readonly Api[]): Promise<Probe> {
  const receiver = await startReceiver();
  onCleanUp(() => receiver.close());
  await apis[0]!.put(ACCOUNT, {});
  const { body } = await apis[0]!.post(`${ACCOUNT}/endpoints`, { url: receiver.url });
  return new Probe(apis, receiver, `${ACCOUNT}/endpoints/${body.id}`);
}
