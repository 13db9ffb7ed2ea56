/**
 * The leaves from `start` up to, not including, `end`. Leaves count from 0, so the event at position p is leaf p - 1.
 * Everything here is arithmetic: JavaScript's bit operators would stop at 2^31 leaves.
 */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export function leafSpan(position: number): Span {
  return { start: position - 1, end: position };
}

export function treeSpan(size: number): Span {
  return { start: 0, end: size };
}

function largestPowerOfTwoUpTo(limit: number): number {
  let power = 1;
  while (power * 2 <= limit) power *= 2;
  return power;
}

/** The complete subtrees that make up a node of the tree, the largest first. */
export function completeSubtrees({ start, end }: Span): Span[] {
  const subtrees: Span[] = [];
  for (let at = start; at < end;) {
    const next = at + largestPowerOfTwoUpTo(end - at);
    subtrees.push({ start: at, end: next });
    at = next;
  }
  return subtrees;
}

/** Walks from the root towards `leaf` until `arrived`, and gives the node reached and the siblings, lowest first. */
function descend(leaf: number, size: number, arrived: (node: Span) => boolean): { node: Span; siblings: Span[] } {
  const siblings: Span[] = [];
  let node = treeSpan(size);
  while (!arrived(node)) {
    const middle = node.start + largestPowerOfTwoUpTo(node.end - node.start - 1);
    const [left, right] = [
      { start: node.start, end: middle },
      { start: middle, end: node.end },
    ];
    siblings.push(leaf < middle ? right : left);
    node = leaf < middle ? left : right;
  }
  return { node, siblings: siblings.reverse() };
}

/** The nodes whose hashes prove that `leaf` is in the tree of `size` leaves (RFC 6962, section 2.1.1). */
export function inclusionSpans(leaf: number, size: number): Span[] {
  if (leaf < 0 || leaf >= size) throw new RangeError(`A tree of ${size} leaves has no leaf ${leaf}.`);
  return descend(leaf, size, (node) => node.end - node.start === 1).siblings;
}

/** The nodes whose hashes prove that the tree of `from` leaves is the start of that of `to` (section 2.1.2). */
export function consistencySpans(from: number, to: number): Span[] {
  if (from < 0 || from > to) throw new RangeError(`A tree of ${to} leaves did not grow from one of ${from}.`);
  if (from === 0) return [];
  const { node, siblings } = descend(from - 1, to, ({ end }) => end === from);
  // A node that starts at 0 is the whole older tree, whose root the verifier has already.
  return node.start === 0 ? siblings : [node, ...siblings];
}
