import { Injectable } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { type Checkpoint, GetCheckpoint, GetConsistencyProof, Notary } from '#audit';
import { Database, errorMessage, Log, Settings } from '#platform';
import { saveStanding } from './standings.js';
import { type Tree, type Verdict, Witness } from './witness.js';

/** How long a witness in trouble is left alone. */
const REST_MS = 5000;

/** The witnesses of AUDIT_WITNESSES. It asks them side by side, and keeps one that is in trouble from delaying the others. */
@Injectable()
export class Panel {
  readonly witnesses: readonly Witness[];
  /** Those that are not waited for, each with the time from which it is tried again. */
  private readonly inTrouble = new Map<Witness, number>();
  private readonly reported = new Map<Witness, string>();
  private readonly retries = new Set<Promise<unknown>>();
  private readonly stopping = new AbortController();
  private readonly tree: Tree;

  constructor(
    private readonly database: Database,
    private readonly notary: Notary,
    private readonly log: Log,
    queries: QueryBus,
    settings: Settings,
  ) {
    const urls = new Map(settings.proofs.witnesses.map(({ url, key }) => [key, url]));
    this.witnesses = [...urls].map(([key, url]) => new Witness(url, key));
    this.tree = {
      currentSize: async () => (await queries.execute(new GetCheckpoint({}))).size,
      consistencyProof: async (from, to) => (await queries.execute(new GetConsistencyProof({ from, to }))).hashes,
    };
  }

  /** Those that cosigned when they were last asked, or have not been asked yet. */
  get sound(): Witness[] {
    return this.witnesses.filter((witness) => !this.inTrouble.has(witness));
  }

  /** The signature lines of the sound witnesses that cosign the checkpoint. */
  async cosign(checkpoint: Checkpoint): Promise<string[]> {
    const lines = await Promise.all(this.sound.map((witness) => this.ask(witness, checkpoint)));
    return lines.filter((line) => line !== null);
  }

  /** Tries again, in the background, those in trouble that have rested. One that cosigns is sound from then on. */
  retry(checkpoint: Checkpoint): void {
    for (const [witness, from] of this.inTrouble) {
      if (performance.now() < from) continue;
      this.inTrouble.set(witness, Infinity);
      const retry: Promise<unknown> = this.ask(witness, checkpoint).finally(() => this.retries.delete(retry));
      this.retries.add(retry);
    }
  }

  /** Breaks off every call. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.retries);
  }

  /** It never throws. */
  private async ask(witness: Witness, checkpoint: Checkpoint): Promise<string | null> {
    const verdict = await witness
      .cosign(checkpoint, this.tree, this.stopping.signal)
      .catch((error: unknown): Verdict => ({ standing: 'failing', cause: `no proof for it: ${errorMessage(error)}` }));
    if (this.stopping.signal.aborted) return null;
    if (verdict) await this.record(witness, verdict);
    if (verdict && verdict.standing !== 'cosigning') this.inTrouble.set(witness, performance.now() + REST_MS);
    else this.inTrouble.delete(witness);
    return verdict?.standing === 'cosigning' ? verdict.line : null;
  }

  private async record(witness: Witness, verdict: Verdict): Promise<void> {
    const { origin } = this.notary;
    const fields = { witness: witness.key.name, origin };
    // Each new cause is logged once, though the sizes in it change with every checkpoint.
    const news = verdict.standing === 'cosigning' ? verdict.standing : verdict.cause.replace(/\d+/g, '');
    if (this.reported.get(witness) !== news) this.report(verdict, fields);
    this.reported.set(witness, news);
    await this.database
      .run(saveStanding(origin, witness.verifierKey, verdict.standing))
      .catch((error: unknown) =>
        this.log.warn({ ...fields, cause: errorMessage(error) }, "a witness's answer is not saved"),
      );
  }

  private report(verdict: Verdict, fields: Record<string, string>): void {
    switch (verdict.standing) {
      case 'cosigning':
        return this.log.info(fields, 'a witness cosigns');
      case 'failing':
        return this.log.warn({ ...fields, cause: verdict.cause }, 'a witness does not cosign; it is tried again');
      case 'diverged':
        return this.log.error({ ...fields, cause: verdict.cause }, 'a witness has seen another history');
    }
  }
}
