import type { Checkpoint } from '#audit';
import { errorMessage } from '#platform';

// The one call of https://c2sp.org/tlog-witness.

const TIMEOUT_MS = 5000;
/** Room for many signatures, also of kinds far longer than Ed25519's. */
const LONGEST_ANSWER_BYTES = 128 * 1024;
const QUOTED_CHARACTERS = 200;

export interface Submission {
  /** The size that the witness is taken to have seen last. */
  oldSize: number;
  /** The consistency proof from that size, in base64. */
  proof: readonly string[];
  checkpoint: Checkpoint;
}

export type Answer =
  /** Signature lines, not checked yet. */
  | { kind: 'signed'; lines: string }
  /** It last saw another size than `oldSize`. */
  | { kind: 'other-size'; size: number }
  /** The checkpoint did not grow from the one that it has seen. */
  | { kind: 'refused'; cause: string }
  | { kind: 'failed'; cause: string };

async function readText(body: AsyncIterable<Uint8Array> | null): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    if ((bytes += chunk.length) > LONGEST_ANSWER_BYTES) throw new Error('its answer is too long');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function interpret(status: number, text: string, oldSize: number, size: number): Answer {
  if (status === 200) return { kind: 'signed', lines: text };
  if (status === 422) return { kind: 'refused', cause: `it refuses the proof from size ${oldSize} to ${size}` };
  if (status === 409) {
    const seen = /^\d{1,19}\n?$/.test(text) ? Number(text) : null;
    if (seen !== null && seen !== oldSize) return { kind: 'other-size', size: seen };
    if (oldSize === size && size > 0) return { kind: 'refused', cause: `it has another root for size ${size}` };
  }
  const advice = status === 403 || status === 404 ? ' Does it know this origin and verifier key?' : '';
  return {
    kind: 'failed',
    cause: `it answers ${status} ${JSON.stringify(text.slice(0, QUOTED_CHARACTERS))}.${advice}`,
  };
}

/** It never throws. */
export async function addCheckpoint(
  url: string,
  { oldSize, proof, checkpoint: { size, note } }: Submission,
  stop: AbortSignal,
): Promise<Answer> {
  // A timer of our own, since a timeout's signal inside AbortSignal.any can be garbage collected before it fires.
  const request = new AbortController();
  const abort = (): void => request.abort(new Error(`no answer within ${TIMEOUT_MS / 1000} s`));
  const timer = setTimeout(abort, stop.aborted ? 0 : TIMEOUT_MS);
  stop.addEventListener('abort', abort);
  try {
    const response = await fetch(`${url}/add-checkpoint`, {
      method: 'POST',
      body: [`old ${oldSize}`, ...proof, '', note].join('\n'),
      redirect: 'manual',
      signal: request.signal,
    });
    return interpret(response.status, await readText(response.body), oldSize, size);
  } catch (error) {
    // All that fetch itself says is "fetch failed".
    return { kind: 'failed', cause: errorMessage((error instanceof Error && error.cause) || error) };
  } finally {
    clearTimeout(timer);
    stop.removeEventListener('abort', abort);
  }
}
