import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { makeCheckpoint } from '../../libs/audit/src/checkpoint/checkpoint.js';
import { SigningKey } from '../../libs/audit/src/checkpoint/signed-note.js';
import { statementLine, Tally } from '../../libs/audit/src/statement/statement.js';
import { leafHash, toBase64 } from '../../libs/audit/src/tree/hashes.js';
import { leafOf } from '../../libs/audit/src/tree/leaf.js';
import { inclusionSpans, treeSpan } from '../../libs/audit/src/tree/spans.js';
import { TileSet } from '../../libs/audit/src/tree/tiles.js';
import { MAX_RECEIPT_BYTES, ReceiptVerificationError, verifyReceipt } from '../../libs/client/src/receipt/index.js';
import { sha256Hex } from '../../libs/platform/src/ids.js';

const [key, otherKey] = [1, 2].map((byte) => new SigningKey(Buffer.alloc(32, byte)));
const publicKey = toBase64(key.publicKey);
const BODY = '{"note":"é😀\uFFFD\\"","big":12345678901234567890}';
const TYPES = ['DeliveryRequested', 'AttemptFailed', 'AttemptSucceeded'];

/** The receipt of a delivery whose events are at these positions, in a history of `size` events. */
function receiptOf(size: number, positions: number[], signer: SigningKey | null = key, stream = 'dlv_1') {
  const leaves = Array.from({ length: size }, (_, i) => {
    const place = positions.indexOf(i + 1);
    return leafOf({
      position: i + 1,
      stream: place === -1 ? `dlv_other${i}` : stream,
      version: Math.max(place, 0) + 1,
      type: TYPES[Math.max(place, 0)],
      accountId: 'acct_1',
      occurredAt: new Date(0),
      actor: 'system',
      dataText: JSON.stringify({ body_sha256: sha256Hex(BODY), error_message: 'Refused.' }),
    });
  });
  const tiles = new TileSet([]);
  tiles.append(0, leaves.map(leafHash));
  const eventAt = (position: number) => ({
    leaf: leaves[position - 1],
    proof: inclusionSpans(position - 1, size).map((span) => toBase64(tiles.hashOf(span))),
  });
  const checkpoint = makeCheckpoint({ size, root: tiles.hashOf(treeSpan(size)) }, signer, 'log.example/1');
  const file = { format: 'pdfrelay-webhooks/receipt/v1', events: positions.map(eventAt), body: BODY, checkpoint };
  return { file, eventAt };
}

const { file: receipt, eventAt } = receiptOf(6, [2, 3, 5]);
const text = JSON.stringify(receipt);

function withStatement(file: typeof receipt, positions: number[], changes = {}, signer = key) {
  const { size, root, note } = file.checkpoint;
  const tally = new Tally();
  for (const position of positions) tally.add(position);
  const line = statementLine({ delivery_id: 'dlv_1', size, root, after: 1, ...tally, ...changes }, signer);
  return { ...file, checkpoint: { ...file.checkpoint, note: note + line } };
}

function outcome(file: object | string | Uint8Array, trust = {}): Promise<string> {
  const given = typeof file === 'string' || file instanceof Uint8Array ? file : JSON.stringify(file);
  return verifyReceipt(given, { publicKey, ...trust }).then(
    () => 'genuine',
    (error) => (error instanceof ReceiptVerificationError ? error.reason : Promise.reject(error)),
  );
}

describe('verifyReceipt', () => {
  it("accepts the service's proofs for any place in a tree of any size", () => {
    const places = fc
      .integer({ min: 1, max: 140 })
      .chain((size) =>
        fc.tuple(fc.constant(size), fc.uniqueArray(fc.integer({ min: 1, max: size }), { minLength: 1, maxLength: 3 })),
      );
    const holds = fc.asyncProperty(places, async ([size, positions]) => {
      expect(
        await outcome(
          receiptOf(
            size,
            positions.sort((a, b) => a - b),
          ).file,
        ),
      ).toBe('genuine');
    });
    return fc.assert(holds, { seed: 19 });
  });

  it('refuses a change to any one character', async () => {
    const accepted: number[] = [];
    for (let i = 0; i < text.length; i += 1) {
      const changed = text.slice(0, i) + String.fromCharCode(text.charCodeAt(i) ^ 1) + text.slice(i + 1);
      if ((await outcome(changed)) === 'genuine') accepted.push(i);
    }
    expect(accepted).toEqual([]);
  });

  it.each([
    ['with a byte order mark and CRLF', `\uFEFF${JSON.stringify(receipt, null, 2).replaceAll('\n', '\r\n')}\r\n`],
    ['as UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['with other escapes', text.replace('é', '\\u00e9').replaceAll('/', '\\/')],
  ])('reads a receipt that was saved %s', async (_, file) => {
    expect(await outcome(file)).toBe('genuine');
  });

  const withEvents = (...positions: number[]) => ({ ...receipt, events: positions.map(eventAt) });
  it.each([
    ['an event removed from the middle', withEvents(2, 5), 'events'],
    ['no first event', withEvents(3, 5), 'events'],
    ['no event', withEvents(), 'events'],
    ['a repeated event', withEvents(2, 3, 3, 5), 'events'],
    ["another delivery's first event", withEvents(1, 3, 5), 'events'],
    ['its end cut from under its statement', withStatement(withEvents(2, 3), [2, 3, 5]), 'statement'],
    ['a statement by another key', withStatement(receipt, [2, 3, 5], {}, otherKey), 'statement'],
    ['a statement for an earlier checkpoint', withStatement(withEvents(2, 3), [2, 3], { size: 4 }), 'statement'],
    ['a statement for another delivery', withStatement(receipt, [2, 3, 5], { delivery_id: 'dlv_2' }), 'statement'],
    ['another body', { ...receipt, body: '{}' }, 'body'],
    ['half a surrogate pair for U+FFFD', text.replace('\uFFFD', '\\ud800'), 'format'],
    ['an added field', { ...receipt, status: 'succeeded' }, 'format'],
    ['a field given twice', text.replace('{', '{"body":"what a reader sees",'), 'format'],
    ['another signer', receiptOf(6, [2, 3, 5], otherKey).file, 'signature'],
    ['no signature', text.replace(/\\n— [^"]*/, ''), 'signature'],
    ['too many bytes', text + ' '.repeat(MAX_RECEIPT_BYTES), 'format'],
    ['nothing in it', 'null', 'format'],
  ])('refuses a receipt with %s', async (_, file, reason) => {
    expect(await outcome(file)).toBe(reason);
  });

  it('says what a receipt without its body or its last event leaves open', async () => {
    const cut = JSON.stringify({ ...withEvents(2, 3), body: null });
    const { summary, doesNotProve } = await verifyReceipt(cut, { publicKey });
    expect(summary).toMatch(/no successful attempt/);
    expect(doesNotProve.join('\n')).toMatch(/cut from the end[^]*erased, or taken out/);
  });

  it('calls a receipt complete only on a statement that knows of no later event', async () => {
    const files = [withStatement(receipt, [2, 3, 5]), withStatement(receipt, [2, 3, 5], { later_events: 2 }), receipt];
    expect(await Promise.all(files.map((file) => verifyReceipt(JSON.stringify(file), { publicKey })))).toMatchObject([
      { complete: true, checkpoint: { uncheckedSignatures: 0 } },
      { complete: false, summary: expect.stringContaining('seen only part') },
      { complete: false, summary: expect.stringContaining('genuine, not proved complete') },
    ]);
  });

  it('takes several keys, and blames a malformed one on the key', async () => {
    expect(await outcome(text, { publicKey: [toBase64(otherKey.publicKey), ` ${publicKey}\n`] })).toBe('genuine');
    expect(await outcome(text, { publicKey: 'abc' })).toBe('key');
    expect(await outcome(text, { witnesses: [key.verifierKey('not.a/cosigner')] })).toBe('key');
  });
});
