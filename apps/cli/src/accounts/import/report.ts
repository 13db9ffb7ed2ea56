import { describePlace, type Place } from '../../json-input/split-json.js';
import { counted, printable } from '../../terminal.js';

export type Change = 'created' | 'updated' | 'unchanged';

interface Remark {
  place: Place;
  accountId: string | null;
  message: string;
}

/** What an import did, or in a dry run would do. */
export class ImportReport {
  lines = 0;
  readonly accounts: Record<Change, number> = { created: 0, updated: 0, unchanged: 0 };
  readonly endpoints: Record<Change, number> = { created: 0, updated: 0, unchanged: 0 };
  readonly secrets = { generated: 0, replaced: 0 };
  readonly #errors: Remark[] = [];
  readonly #warnings: Remark[] = [];
  readonly #badLines = new Set<Place>();

  constructor(private readonly dryRun: boolean) {}

  get badLines(): number {
    return this.#badLines.size;
  }

  refuse(place: Place, accountId: string | null, message: string): void {
    this.#badLines.add(place);
    this.#errors.push({ place, accountId, message });
  }

  warn(place: Place, accountId: string, message: string): void {
    this.#warnings.push({ place, accountId, message });
  }

  /** Every error and warning, in the order of the file. */
  remarks(): string[] {
    const warnings = this.#warnings.map((remark) => ({ ...remark, message: `warning: ${remark.message}` }));
    return inOrder([...this.#errors, ...warnings]).map(({ place, accountId, message }) =>
      printable(`${describePlace(place)}: ${accountId === null ? '' : `${accountId}: `}${message}`),
    );
  }

  summary(): string {
    const list = (counts: Record<string, number>): string =>
      Object.entries(counts)
        .map(([what, count]) => `${count.toLocaleString('en')} ${what}`)
        .join(', ');
    return [
      ...(this.dryRun ? ['This was a dry run, which changed nothing. A real one would give:'] : []),
      `Accounts:  ${list(this.accounts)}`,
      `Endpoints: ${list(this.endpoints)}`,
      ...(this.secrets.generated + this.secrets.replaced > 0 ? [`Secrets:   ${list(this.secrets)}`] : []),
      `${counted(this.lines, 'line')} read, ${this.badLines.toLocaleString('en')} bad`,
    ].join('\n');
  }

  toJSON(): object {
    const show = (remarks: Remark[]): object[] =>
      inOrder(remarks).map(({ place: { line, item }, accountId, message }) => ({
        line,
        item,
        account_id: accountId,
        message,
      }));
    return {
      dry_run: this.dryRun,
      lines: this.lines,
      bad_lines: this.badLines,
      accounts: this.accounts,
      endpoints: this.endpoints,
      secrets: this.secrets,
      errors: show(this.#errors),
      warnings: show(this.#warnings),
    };
  }
}

function inOrder(remarks: Remark[]): Remark[] {
  return remarks.toSorted(({ place: a }, { place: b }) => a.line - b.line || (a.item ?? 0) - (b.item ?? 0));
}
