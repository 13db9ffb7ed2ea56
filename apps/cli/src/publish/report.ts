import { describeFieldErrors, type FieldError, type Outcome, type Rejection } from '#client/rest';
import { Progress } from '../progress.js';
import { counted, print, printable, printableJson } from '../terminal.js';
import { describePlace, type Place } from '../json-input/split-json.js';

export type Verdict = Outcome | Rejection | { status: 'valid' | 'misfit'; warning?: string; warnings?: FieldError[] };

/** Names each bad message as it is met, and counts all of them by outcome. */
export class Report {
  readonly progress = new Progress();
  readonly #counts = new Map<Verdict['status'], number>();
  readonly #skipReasons = new Map<string, number>();
  total = 0;

  constructor(
    private readonly statuses: readonly Verdict['status'][],
    private readonly asJson: boolean,
  ) {}

  get hasFaults(): boolean {
    return this.#counts.has('rejected') || this.#counts.has('misfit');
  }

  async add(results: readonly (readonly [Place, Verdict])[]): Promise<void> {
    for (const [place, verdict] of results) {
      this.total++;
      increment(this.#counts, verdict.status);
      if (verdict.status === 'skipped') increment(this.#skipReasons, verdict.reason ?? 'unknown');
      if (this.asJson) continue;
      for (const remark of [...warningsOn(verdict), remarkOn(verdict)]) {
        if (remark) this.progress.note(printable(`${describePlace(place)}: ${remark}`));
      }
    }
    if (this.asJson) {
      this.progress.clear();
      await print(results.map(([{ line, item }, verdict]) => printableJson({ line, item, ...verdict })).join('\n'));
    }
    this.progress.update(this.summary());
  }

  /** "5 messages: 3 accepted, 1 skipped (1 no_endpoint), 0 duplicate, 1 rejected" */
  summary(): string {
    const number = (count = 0): string => count.toLocaleString('en');
    const reasons = [...this.#skipReasons].map(([reason, count]) => `${number(count)} ${reason}`).join(', ');
    const counts = this.statuses.map(
      (status) =>
        `${number(this.#counts.get(status))} ${status}${status === 'skipped' && reasons ? ` (${reasons})` : ''}`,
    );
    const misfits = this.#counts.get('misfit');
    if (misfits) counts.push(`${number(misfits)} not fitting the schema`);
    return printable(`${counted(this.total, 'message')}: ${counts.join(', ')}`);
  }
}

function warningsOn(verdict: Verdict): string[] {
  if (verdict.status === 'rejected') return [];
  return (verdict.warnings ?? []).map(({ field, message }) => `warning: ${field}: ${message}`);
}

function remarkOn(verdict: Verdict): string | undefined {
  if (verdict.status === 'rejected') return describeFieldErrors(verdict.errors);
  if ('warning' in verdict) return `warning: ${verdict.warning}`;
  // The other reasons are a customer's choice. This one is a mistake in the input.
  const unusableUrl = verdict.status === 'skipped' && verdict.reason === 'invalid_webhook_url';
  return unusableUrl ? 'skipped: the server cannot send to its webhook_url' : undefined;
}

function increment<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}
