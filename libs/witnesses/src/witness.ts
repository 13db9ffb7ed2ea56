import { type Checkpoint, cosignatureOf, parseWitnessKey, WITNESS_KEY_FORM, type WitnessKey } from '#audit';
import { SettingError } from '#platform';
import { addCheckpoint } from './add-checkpoint.js';

/** One to learn the witness's size, one to submit, and one in case another process came between them. */
const MOST_CALLS = 3;

export type Verdict = { standing: 'cosigning'; line: string } | { standing: 'failing' | 'diverged'; cause: string };

export type Standing = Verdict['standing'];

/** What a witness may need to be told about our tree. */
export interface Tree {
  currentSize(): Promise<number>;
  consistencyProof(from: number, to: number): Promise<string[]>;
}

/** One outside witness, and what it takes to get its cosignature. */
export class Witness {
  readonly key: WitnessKey;
  /** Only a guess, which spares a call: when it is wrong, the witness answers with the right size. */
  private seenSize = 0;

  constructor(
    private readonly url: string,
    readonly verifierKey: string,
  ) {
    const key = parseWitnessKey(verifierKey);
    if (!key) throw new SettingError(`In AUDIT_WITNESSES, the key after ${url} must be ${WITNESS_KEY_FORM}`);
    this.key = key;
  }

  /** Null if another process has already shown it a later checkpoint of ours. */
  async cosign(checkpoint: Checkpoint, tree: Tree, stop: AbortSignal): Promise<Verdict | null> {
    for (let call = 0; call < MOST_CALLS; call += 1) {
      const oldSize = this.seenSize <= checkpoint.size ? this.seenSize : 0;
      const proof = await tree.consistencyProof(oldSize, checkpoint.size);
      const answer = await addCheckpoint(this.url, { oldSize, proof, checkpoint }, stop);
      switch (answer.kind) {
        case 'signed':
          return this.accept(checkpoint, answer.lines);
        case 'failed':
          return { standing: 'failing', cause: answer.cause };
        case 'refused':
          return { standing: 'diverged', cause: answer.cause };
        case 'other-size':
          this.seenSize = answer.size;
          if (answer.size > checkpoint.size) return judgeLarger(answer.size, await tree.currentSize());
      }
    }
    return { standing: 'failing', cause: 'it names another size each time' };
  }

  private accept({ size, note }: Checkpoint, lines: string): Verdict {
    // A blank line would make what precedes it part of the note's text, and the signature one of another text.
    const signatures = lines.split('\n').filter((line) => line !== '');
    const cosignature = cosignatureOf(note + signatures.join('\n'), this.key);
    if (!cosignature) return { standing: 'failing', cause: 'its answer holds no valid cosignature by its key' };
    this.seenSize = size;
    return { standing: 'cosigning', line: cosignature.line };
  }
}

/** A checkpoint is stored before any witness sees it. So `ours`, read after the answer, is at least what we ever sent. */
function judgeLarger(seen: number, ours: number): Verdict | null {
  return seen <= ours ? null : { standing: 'diverged', cause: `it has seen ${seen} events, and history has ${ours}` };
}
