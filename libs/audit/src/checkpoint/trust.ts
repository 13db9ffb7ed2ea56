import type { Statement } from '../statement/statement.js';
import type { WitnessKey } from '../witnessed/cosignature.js';
import { type Checkpoint, whyUntrusted } from './checkpoint.js';

/** What an auditor brings to a verification, from outside the service. */
export interface Trust {
  readonly publicKeys: readonly Buffer[];
  /** An older checkpoint that the auditor kept. */
  readonly kept: Checkpoint | null;
  /** Each of these must have cosigned. */
  readonly witnesses?: readonly WitnessKey[];
  /** Genuine statements from other files, which a whole export must bear out. */
  readonly statements?: readonly Statement[];
}

/**
 * What speaks against a history of `size` events having grown from a kept checkpoint; null if nothing does.
 * `startsWithKept` gives null when an export holds too little to tell.
 */
export function compareWithKept(
  kept: Checkpoint,
  size: number,
  publicKeys: readonly Buffer[],
  startsWithKept: () => boolean | null,
): string | null {
  const untrusted = whyUntrusted(kept, publicKeys);
  if (untrusted) return `The kept checkpoint ${untrusted}.`;
  if (kept.size > size) {
    return `The kept checkpoint covers ${kept.size} events, but this history ends at event ${size}: it was cut or rolled back.`;
  }
  switch (startsWithKept()) {
    case true:
      return null;
    case false:
      return `Events 1 to ${kept.size} are not those that the kept checkpoint covers: history was rewritten.`;
    case null:
      return (
        `The export does not show events 1 to ${kept.size}, which the kept checkpoint covers. ` +
        'If it is not meant to, export again with --checkpoint, which adds the proof.'
      );
  }
}
