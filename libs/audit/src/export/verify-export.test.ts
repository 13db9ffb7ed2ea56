import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Checkpoint, makeCheckpoint } from '../checkpoint/checkpoint.js';
import { SigningKey } from '../checkpoint/signed-note.js';
import { leafHash, toBase64 } from '../tree/hashes.js';
import { leafOf } from '../tree/leaf.js';
import { completeSubtrees, consistencySpans, inclusionSpans, treeSpan } from '../tree/spans.js';
import { TileSet } from '../tree/tiles.js';
import { writeClosingLine, writeEventLine } from './export-line.js';
import { verifyExport } from './verify-export.js';

const key = new SigningKey(Buffer.alloc(32, 1));
const otherKey = new SigningKey(Buffer.alloc(32, 2));

function leaf(position: number, note = 'é😀\u2028"\n,"leaf_hash":"'): string {
  return leafOf({
    position,
    stream: `dlv_${position}`,
    version: 1,
    type: 'DeliveryRequested',
    accountId: position % 3 === 0 ? 'acct_3' : null,
    occurredAt: new Date(Date.UTC(2025, 0, 15, 10, 30, 3, 120)),
    actor: 'system',
    dataText: JSON.stringify({ note, leaf_hash: 'not the real one' }),
  });
}

/** Writes exports as the server does, from a history held in memory. */
class History {
  private readonly tiles = new TileSet([]);

  constructor(
    readonly leaves: string[],
    private readonly signer: SigningKey | null = key,
  ) {
    this.tiles.append(0, leaves.map(leafHash));
  }

  checkpoint(size = this.leaves.length): Checkpoint {
    return makeCheckpoint({ size, root: this.tiles.hashOf(treeSpan(size)) }, this.signer);
  }

  export(after = 0, size = this.leaves.length): string[] {
    const earlier = completeSubtrees(treeSpan(after)).map((span) => this.tiles.hashOf(span));
    const lines = this.leaves
      .slice(after, size)
      .map((text, i) => writeEventLine(text, { leafHash: leafHash(text), earlier: after && !i ? earlier : undefined }));
    return [...lines, writeClosingLine(this.checkpoint(size))];
  }

  exportAccount(keptSize?: number): string[] {
    const size = this.leaves.length;
    const lines = this.leaves.flatMap((text, i) => {
      const hashes = inclusionSpans(i, size).map((span) => this.tiles.hashOf(span));
      return text.includes('acct_3') ? writeEventLine(text, { leafHash: leafHash(text), proof: { size, hashes } }) : [];
    });
    const hashes = consistencySpans(keptSize ?? 0, size).map((span) => toBase64(this.tiles.hashOf(span)));
    return [...lines, writeClosingLine(this.checkpoint(), keptSize ? { from: keptSize, hashes } : undefined)];
  }
}

const history = new History(Array.from({ length: 40 }, (_, i) => leaf(i + 1)));
const rewritten = history.leaves.with(5, leaf(6, 'forged'));
const whole = history.export();
const text = (lines: string[]) => lines.map((line) => `${line}\n`).join('');

function verify(contents: (string | Buffer)[], kept: Checkpoint | null = null) {
  const files = contents.map((content, i) => ({ name: `f${i + 1}`, open: () => [Buffer.from(content)] }));
  return verifyExport(files, { publicKeys: [key.publicKey], kept });
}

async function findings(lines: string[], kept?: Checkpoint): Promise<string[]> {
  return (await verify([text(lines)], kept)).findings.listed;
}

describe('the leaf encoding', () => {
  it('is fixed for good', () => {
    expect(leaf(3, 'é')).toBe(
      '{"position":3,"stream":"dlv_3","version":1,"type":"DeliveryRequested","account_id":"acct_3",' +
        '"occurred_at":"2025-01-15T10:30:03.120Z","actor":"system","data":{"note":"é","leaf_hash":"not the real one"}}',
    );
  });
});

describe('verifying a whole export', () => {
  it('accepts it and says what it covered', async () => {
    expect(await verify([text(whole)])).toMatchObject({
      findings: { count: 0 },
      events: 40,
      firstPosition: 1,
      gapless: true,
      checkpoint: history.checkpoint(),
    });
    expect(await findings(new History([]).export())).toEqual([]);
  });

  it('accepts it with CRLF, a byte order mark, no final newline, in UTF-16, and in chunks of any size', async () => {
    const windows = `\ufeff${whole.join('\r\n')}`;
    for (const content of [Buffer.from(windows), Buffer.from(windows, 'utf16le')]) {
      const open = () => Array.from({ length: content.length / 7 + 1 }, (_, i) => content.subarray(i * 7, i * 7 + 7));
      const report = await verifyExport([{ name: 'f', open }], { publicKeys: [key.publicKey], kept: null });
      expect(report).toMatchObject({ findings: { listed: [] }, events: 40 });
    }
  });

  it.each([
    ['a changed field', whole.with(6, whole[6].replace('system', 'kafka')), 'f1, line 7: event 7 was changed.'],
    ['a deleted event', whole.toSpliced(6, 1), 'f1, line 7: event 7 is missing before this line.'],
    ['deleted first events', whole.slice(3), 'f1, line 1: events 1 to 3 are missing before this line.'],
    ['two swapped events', whole.with(6, whole[7]).with(7, whole[6]), /line 8: event 7 is repeated or out of order/],
    ['an inserted event', whole.toSpliced(7, 0, whole[6]), /line 8: event 7 is repeated or out of order/],
    ['deleted last events', whole.toSpliced(37, 3), /line 38: events 38 to 40 are missing before the checkpoint/],
    ['missing last lines', whole.slice(0, 30), /stops after event 30 and has no closing checkpoint/],
    ['an event after the checkpoint', [...history.export(0, 39), whole[39]], /stops after event 40/],
    ['an event the checkpoint lacks', [...whole.slice(0, 40), history.export(0, 39)[39]], /event 40 is not covered/],
    ['a checkpoint alone', whole.slice(40), /holds none of the 40 events/],
    ['an empty file', [], /holds no event and no closing checkpoint/],
    ['a recomputed leaf hash', [...new History(rewritten).export().slice(0, 40), whole[40]], /do not give the/],
    ['a tree signed with another key', new History(rewritten, otherKey).export(), /not signed by a trusted key/],
    ['an unsigned tree', new History(rewritten, null).export(), /line 41: the checkpoint is not signed/],
    ['a field added after the leaf', whole.with(6, whole[6].replace(/}$/, ',"actor":"x"}')), /line 7: this is not/],
    ['an event posing as a checkpoint', [whole[40].replace('{', '{"type":"X",'), ...whole], /line 1: this is not/],
  ])('catches and places %s', async (_, lines, finding) => {
    expect((await findings(lines)).join('\n')).toMatch(finding);
  });

  it('catches any one changed character of an event', async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(39), fc.nat(), async (i, n) => {
        const at = n % (whole[i].length - 4);
        const changed = whole[i].slice(0, at) + (whole[i][at] === '1' ? '2' : '1') + whole[i].slice(at + 1);
        expect((await findings(whole.with(i, changed)))[0]).toContain(`line ${i + 1}:`);
      }),
      { seed: 4, numRuns: 200 },
    );
  });

  it('counts every finding but lists only the first fifty', async () => {
    const report = await verify([text(Array(80).fill('junk'))]);
    expect([report.findings.count, report.findings.listed.length]).toEqual([81, 50]);
  });
});

describe('verifying against a kept checkpoint', () => {
  it('accepts a history that grew from it, or stayed as it was', async () => {
    for (const size of [0, 1, 17, 40]) expect(await findings(whole, history.checkpoint(size))).toEqual([]);
  });

  it('sees a rollback to an older, genuine state, which passes without it', async () => {
    expect(await findings(history.export(0, 30))).toEqual([]);
    expect(await findings(history.export(0, 30), history.checkpoint(35))).toEqual([
      expect.stringMatching(/rolled back/),
    ]);
  });

  it('sees history rewritten by someone who has the key', async () => {
    const forged = new History(rewritten).export();
    expect(await findings(forged, history.checkpoint(17))).toEqual([expect.stringMatching(/1 to 17 .* rewritten/)]);
  });

  it('does not believe one that no trusted key signed', async () => {
    const kept = new History(history.leaves, otherKey).checkpoint(17);
    expect(await findings(whole, kept)).toEqual([expect.stringMatching(/kept checkpoint is not signed by/)]);
  });
});

describe('verifying an export that goes on from another', () => {
  const [first, second] = [history.export(0, 21), history.export(21)];

  it('accepts it alone, after the other, and joined to it', async () => {
    const clean = { findings: { listed: [] } };
    expect(await verify([text(second)], history.checkpoint(21))).toMatchObject({ ...clean, firstPosition: 22 });
    expect(await verify([text(first), text(second)])).toMatchObject({ ...clean, firstPosition: 1, events: 40 });
    expect(await verify([text([...first, ...second])])).toMatchObject({ ...clean, events: 40 });
  });

  it('accepts it after one that was interrupted in mid-line, which fails alone', async () => {
    const interrupted = text(whole.slice(0, 21)) + whole[21].slice(0, 50);
    expect((await verify([interrupted, text(second)])).findings.listed).toEqual([]);
    expect((await verify([interrupted])).findings.listed[0]).toBe('f1, line 22: the line is cut short.');
  });

  it('sees a gap between the two', async () => {
    const { findings } = await verify([text(first), text(history.export(25))]);
    expect(findings.listed).toEqual(['f2, line 1: events 22 to 25 are missing before this line.']);
  });
});

describe("verifying one account's export", () => {
  const lines = history.exportAccount();

  it('proves each event, and says that it cannot show gaps', async () => {
    expect(await verify([text(lines)])).toMatchObject({ findings: { count: 0 }, events: 13, gapless: false });
  });

  it('places a changed event, also when its hash was recomputed', async () => {
    expect(await findings(lines.with(1, lines[1].replace('system', 'x')))).toEqual([
      'f1, line 2: event 6 was changed.',
    ]);
    expect(await findings(lines.with(1, new History(rewritten).exportAccount()[1]))).toEqual([
      "f1, line 14: the proof of event 6 does not lead to the checkpoint's root.",
    ]);
  });

  it('refuses an event that comes without a proof', async () => {
    expect(await findings(lines.with(1, whole[5]))).toEqual([expect.stringMatching(/event 6 has no proof/)]);
  });

  it('shows growth from a kept checkpoint by the proof in its last line', async () => {
    const kept = history.checkpoint(17);
    expect(await findings(history.exportAccount(17), kept)).toEqual([]);
    expect(await findings(lines, kept)).toEqual([expect.stringMatching(/export again with --checkpoint/)]);
    expect(await findings(new History(rewritten).exportAccount(17), kept)).toEqual([
      expect.stringMatching(/rewritten/),
    ]);
  });
});
