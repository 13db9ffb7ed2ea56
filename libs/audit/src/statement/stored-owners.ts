import { type Session, type Transaction } from '#platform';
import { type Column, EVENTS_A_BLOCK, isColumnOf, joinRuns, type Owners, type Run, type RunHead } from './owners.js';

/** The number of the block that holds a position. */
export function blockOf(position: number): number {
  return Math.floor((position - 1) / EVENTS_A_BLOCK);
}

/** Puts the run in the place of those that end within it. */
export function saveRun(tx: Transaction, owners: Owners, { head, account_tags, delivery_tags }: Run): void {
  const text = JSON.stringify(head);
  tx.send({
    name: 'save-owners',
    text: `WITH replaced AS (DELETE FROM audit_owners WHERE up_to > $1 AND up_to < $2)
           INSERT INTO audit_owners (up_to, head, mac, account_tags, delivery_tags) VALUES ($2, $3, $4, $5, $6)
           ON CONFLICT (up_to) DO UPDATE SET head = $3, mac = $4, account_tags = $5, delivery_tags = $6`,
    values: [head.from.size, head.to.size, text, owners.mac(text), account_tags, delivery_tags],
  });
}

/**
 * The heads of each of these blocks whose runs are genuine and go without a gap from its start to its end, or to
 * `upTo` at least. Any other block is left out.
 */
export async function loadHeads(
  session: Session,
  owners: Owners,
  { first, last }: { first: number; last: number },
  upTo: number,
): Promise<Map<number, RunHead[]>> {
  const rows = await session.query<{ head: string; mac: string }>(
    'SELECT head, mac FROM audit_owners WHERE up_to > $1 AND up_to <= $2 ORDER BY up_to',
    [first * EVENTS_A_BLOCK, (last + 1) * EVENTS_A_BLOCK],
  );
  const blocks = new Map<number, RunHead[]>();
  for (const row of rows.filter(({ head, mac }) => owners.mac(head) === mac)) {
    const head = JSON.parse(row.head) as RunHead;
    const block = blockOf(head.to.size);
    const heads = blocks.get(block) ?? [];
    const reached = heads.at(-1)?.to.size ?? block * EVENTS_A_BLOCK;
    if (head.from.size === reached && reached < upTo) heads.push(head);
    blocks.set(block, heads);
  }
  const isWhole = ([block, heads]: [number, RunHead[]]): boolean =>
    (heads.at(-1)?.to.size ?? 0) >= Math.min(upTo, (block + 1) * EVENTS_A_BLOCK);
  return new Map([...blocks].filter(isWhole));
}

/** One column of each of these runs, in their order. Null if any is not what its head says. */
export async function loadColumn(
  session: Session,
  heads: readonly RunHead[],
  column: Column,
): Promise<Buffer[] | null> {
  if (heads.length === 0) return [];
  const rows = await session.query<{ tags: Buffer }>(
    `SELECT ${column} AS tags FROM audit_owners WHERE up_to = ANY($1::bigint[]) ORDER BY up_to`,
    [heads.map(({ to }) => to.size)],
  );
  const tags = rows.map((row) => row.tags);
  return heads.every((head, i) => tags[i] && isColumnOf(head, column, tags[i])) ? tags : null;
}

/** The runs of a block up to a position; none unless they are all there and genuine. */
async function loadRuns(tx: Transaction, owners: Owners, block: number, upTo: number): Promise<Run[]> {
  const heads = (await loadHeads(tx, owners, { first: block, last: block }, upTo)).get(block) ?? [];
  const [account_tags, delivery_tags] = await Promise.all([
    loadColumn(tx, heads, 'account_tags'),
    loadColumn(tx, heads, 'delivery_tags'),
  ]);
  return heads.flatMap((head, i) =>
    account_tags?.[i] && delivery_tags?.[i]
      ? { head, account_tags: account_tags[i], delivery_tags: delivery_tags[i] }
      : [],
  );
}

/** Saves the run by which the tree has just grown. If that fills its block, the block becomes one run. */
export async function appendRun(tx: Transaction, owners: Owners, run: Run): Promise<void> {
  const { from, to } = run.head;
  const joins = to.size % EVENTS_A_BLOCK === 0 && from.size % EVENTS_A_BLOCK !== 0;
  const [first, ...later] = joins ? await loadRuns(tx, owners, blockOf(to.size), from.size) : [];
  // Runs beyond the checkpoint are left from a tree that was cut back.
  tx.send({ name: 'cut-owners', text: 'DELETE FROM audit_owners WHERE up_to > $1', values: [from.size] });
  const earlier = first && isChained([first.head, ...later.map(({ head }) => head), run.head]);
  saveRun(tx, owners, earlier ? joinRuns(first, ...later, run) : run);
}

/** Whether each run goes on from the very tree at which the one before it ends. */
export function isChained(heads: readonly RunHead[]): boolean {
  return heads.every(({ from }, i) => from.root === (heads[i - 1]?.to ?? from).root);
}
