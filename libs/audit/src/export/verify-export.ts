import { type Checkpoint, headOf, whyUntrusted } from '../checkpoint/checkpoint.js';
import { compareWithKept, type Trust } from '../checkpoint/trust.js';
import { Findings } from '../findings.js';
import { isConsistent } from '../tree/check-proofs.js';
import { leafHash } from '../tree/hashes.js';
import { lackingCosignatures } from '../witnessed/cosignature.js';
import { type ClosingLine, type EventLine, readLine } from './export-line.js';
import { readLines } from './read-lines.js';
import { SelectedEvents } from './selected-events.js';
import { type Completeness, StatedEvents } from './stated-events.js';
import { TestedStatement } from './tested-statement.js';
import { WholeHistory } from './whole-history.js';

export interface ExportFile {
  readonly name: string;
  open(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

export interface ExportReport {
  readonly findings: Findings;
  readonly events: number;
  readonly firstPosition: number | null;
  /** False when events were proved one by one, which cannot show that none was left out. */
  readonly gapless: boolean;
  /** What statements say that such an export holds all of. Null unless each of its checkpoints has one. */
  readonly stated: Completeness | null;
  readonly checkpoint: Checkpoint | null;
}

/** Checks an export, or several that go on from one another, in constant memory. */
export async function verifyExport(
  files: readonly ExportFile[],
  trust: Trust,
  onProgress: (events: number) => void = () => {},
): Promise<ExportReport> {
  const check = new ExportCheck(trust);
  for (const file of files) {
    let number = 0;
    const report = (finding: string): void => check.findings.add(`${file.name}, line ${number}: ${finding}.`);
    for await (const { lines, unterminated } of readLines(file.open())) {
      for (const text of lines) {
        number += 1;
        if (text === '') continue;
        const line = readLine(text);
        if (line?.kind === 'event') check.addEvent(line, report);
        else if (line) check.addCheckpoint(line, report);
        // An interrupted export ends in half a line, and the one that goes on from it holds that event whole.
        else if (!unterminated) report('this is not a line as `audit export` writes it; was it edited or reformatted?');
        else if (file === files.at(-1)) report('the line is cut short');
      }
      onProgress(check.events);
    }
  }
  return check.finish();
}

class ExportCheck {
  readonly findings = new Findings();
  events = 0;
  private history: WholeHistory | SelectedEvents | null = null;
  private firstPosition: number | null = null;
  private lastPosition: number | null = null;
  /** Null while an event has been read that no checkpoint has followed yet. */
  private closing: ClosingLine | null = null;

  private readonly stated: StatedEvents;
  private readonly tested: TestedStatement[];

  constructor(private readonly trust: Trust) {
    this.stated = new StatedEvents(trust.publicKeys);
    this.tested = trust.statements?.map((statement) => new TestedStatement(statement)) ?? [];
  }

  addEvent(line: EventLine, report: (finding: string) => void): void {
    this.history ??= line.proof ? new SelectedEvents() : new WholeHistory(line, this.wantedSizes());
    this.firstPosition ??= line.position;
    this.lastPosition = line.position;
    this.events += 1;
    this.closing = null;
    if (!leafHash(line.leaf).equals(line.leafHash)) report(`event ${line.position} was changed`);
    else for (const tested of this.tested) tested.add(line);
    if (this.history instanceof SelectedEvents) this.stated.add(line.position);
    const misplaced = this.history.add(line);
    if (misplaced) report(misplaced);
  }

  addCheckpoint(line: ClosingLine, report: (finding: string) => void): void {
    this.closing = line;
    const untrusted = whyUntrusted(line.checkpoint, this.trust.publicKeys);
    if (untrusted) report(`the checkpoint ${untrusted}`);
    this.history?.close(line.checkpoint).forEach(report);
    const unstated = this.history instanceof WholeHistory ? null : this.stated.close(line.checkpoint);
    if (unstated) report(unstated);
    // Selected events lead only to the checkpoint that follows them. In a whole history, the last one covers all.
    if (this.history instanceof SelectedEvents) this.demandCosignatures(line.checkpoint);
  }

  finish(): ExportReport {
    const { findings, events, firstPosition, closing } = this;
    if (!closing) {
      const end = this.lastPosition === null ? 'holds no event and' : `stops after event ${this.lastPosition} and has`;
      findings.add(`The export ${end} no closing checkpoint: its last lines are missing.`);
    } else if (events === 0 && closing.checkpoint.size > 0 && !closing.empty) {
      findings.add(`The export holds none of the ${closing.checkpoint.size} events that its checkpoint covers.`);
    } else if (this.trust.kept) {
      const finding = this.checkGrowth(this.trust.kept, closing);
      if (finding) findings.add(finding);
    }
    const gapless = !(this.history instanceof SelectedEvents);
    if (closing && gapless) this.demandCosignatures(closing.checkpoint);
    for (const tested of this.tested) {
      const finding = tested.judge(firstPosition ?? Infinity, this.rootAt(tested.statement.size));
      if (finding) findings.add(finding);
    }
    const stated = this.history instanceof WholeHistory ? null : (this.stated.completeness ?? null);
    return { findings, events, firstPosition, gapless, stated, checkpoint: closing?.checkpoint ?? null };
  }

  private wantedSizes(): Set<number> {
    const { kept, statements = [] } = this.trust;
    return new Set([...(kept ? [kept] : []), ...statements].map(({ size }) => size));
  }

  private rootAt(size: number): Buffer | undefined {
    return this.history instanceof WholeHistory ? this.history.roots.get(size) : undefined;
  }

  private demandCosignatures({ note, size }: Checkpoint): void {
    for (const name of lackingCosignatures(note, this.trust.witnesses)) {
      this.findings.add(
        `The checkpoint of size ${size} has no valid cosignature by ${name}. Only an export made with --witnessed has any.`,
      );
    }
  }

  private checkGrowth(kept: Checkpoint, { checkpoint, consistency }: ClosingLine): string | null {
    const computed = this.rootAt(kept.size);
    return compareWithKept(kept, checkpoint.size, this.trust.publicKeys, () => {
      if (computed) return computed.equals(headOf(kept).root);
      const needsNoProof = kept.size === 0 || kept.size === checkpoint.size;
      const proof = needsNoProof ? [] : consistency?.from === kept.size ? consistency.hashes : null;
      return proof && isConsistent(headOf(kept), headOf(checkpoint), proof);
    });
  }
}
