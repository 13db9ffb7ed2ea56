import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { makeCheckpoint } from '../../libs/audit/src/checkpoint/checkpoint.js';
import { SigningKey } from '../../libs/audit/src/checkpoint/signed-note.js';
import { leafHash } from '../../libs/audit/src/tree/hashes.js';
import { readProofs } from '../../libs/platform/src/settings/proofs.js';
import { Variables } from '../../libs/platform/src/settings/variables.js';
import { Witness } from '../../libs/witnesses/src/witness.js';
import { onCleanUp } from '../harness/index.js';
import { type Reply, startReceiver } from '../harness/receiver.js';

const checkpoint = makeCheckpoint({ size: 10, root: leafHash('root') }, new SigningKey(Buffer.alloc(32, 1)));
const typed = Buffer.concat([Buffer.of(4), new SigningKey(Buffer.alloc(32, 2)).publicKey]);
const id = createHash('sha256').update('w.example\n').update(typed).digest().subarray(0, 4);
const KEY = `w.example+${id.toString('hex')}+${typed.toString('base64')}`;

const hasSeen = (size: number): Reply => ({ status: 409, body: `${size}\n` });

/** Our tree has grown to 12 events since the checkpoint of 10 was read. */
async function verdictOn(replies: Reply[]): Promise<string> {
  const receiver = await startReceiver(replies);
  onCleanUp(() => receiver.close());
  const tree = { currentSize: async () => 12, consistencyProof: async () => [] };
  const verdict = await new Witness(receiver.origin, KEY).cosign(checkpoint, tree, new AbortController().signal);
  return verdict ? `${verdict.standing}: ${'cause' in verdict && verdict.cause}` : 'none';
}

describe("a witness's answer", () => {
  const forged = `— w.example ${Buffer.concat([id, Buffer.alloc(72)]).toString('base64')}\n`;
  it.each<[string, Reply[], RegExp]>([
    ['a size that another process has shown it', [hasSeen(12)], /^none$/],
    ['a size beyond ours', [hasSeen(13)], /^diverged: it has seen 13 events, and history has 12/],
    ['a refused proof', [hasSeen(4), 422], /^diverged: it refuses the proof from size 4 to 10/],
    ['another root for our size', [hasSeen(10), hasSeen(10)], /^diverged: it has another root/],
    ['ever other sizes', [hasSeen(1), hasSeen(2), hasSeen(3)], /^failing: it names another size/],
    ['a conflict that names no size', [{ status: 409, body: '<html>' }], /^failing: it answers 409/],
    ['a page of HTML', [{ status: 200, body: '<html>\n\n' }], /^failing: .* no valid cosignature/],
    ['a signature that is not valid', [{ status: 200, body: forged }], /^failing: .* no valid cosignature/],
    ['a megabyte', [{ status: 200, body: Buffer.alloc(2 ** 20) }], /^failing: its answer is too long/],
    ['a redirect', [{ status: 307, headers: { location: '/elsewhere' } }], /^failing: it answers 307/],
    ['a reset', ['reset'], /^failing: (?!fetch failed)/],
  ])('is judged rightly when it is %s', async (_, replies, verdict) => {
    expect(await verdictOn(replies)).toMatch(verdict);
  });
});

describe('the settings', () => {
  const read = (env: Record<string, string>) => readProofs(new Variables(env));

  it('take a list with spare spaces, slashes and commas', () => {
    expect(read({ AUDIT_WITNESSES: ` http://127.0.0.1:1/w/  ${KEY} ,\n` }).witnesses).toEqual([
      { url: 'http://127.0.0.1:1/w', key: KEY },
    ]);
  });

  it('refuse a witness with no key or a mistyped one, and an origin that no key can be named', () => {
    expect(() => read({ AUDIT_WITNESSES: 'http://127.0.0.1:1' })).toThrow(/AUDIT_WITNESSES .* verifier key/);
    expect(() => new Witness('http://127.0.0.1:1', KEY.replace('w.', 'v.'))).toThrow(/AUDIT_WITNESSES/);
    expect(() => read({ AUDIT_ORIGIN: 'my log' })).toThrow(/AUDIT_ORIGIN/);
  });
});
