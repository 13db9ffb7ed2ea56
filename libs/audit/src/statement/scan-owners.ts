import type { Session } from '#platform';
import { EVENTS_A_BLOCK, type Owners, periodOf, type RunEnd, type RunHead } from './owners.js';
import type { Subject } from './statement.js';
import { blockOf, isChained, loadColumn, loadHeads } from './stored-owners.js';

export const BLOCKS_A_QUERY = 512;

export interface Scan {
  positions: number[];
  /** The blocks whose runs are missing or not genuine. With any, nothing else here counts. */
  lacking: number[];
  /** Where the chain of runs ends, which the caller must find in the signed tree. Null if the chain is broken. */
  end: RunEnd | null;
}

/** Finds a subject's events after one position and up to another. It gives up once `mostLacking` is exceeded. */
export async function scanOwners(
  session: Session,
  owners: Owners,
  { subject, after, upTo }: { subject: Subject; after: number; upTo: number },
  mostLacking: number,
): Promise<Scan> {
  const { delivery_id } = subject;
  const mayHold = ({ periods }: RunHead): boolean =>
    delivery_id === undefined || periods.includes(periodOf(delivery_id));
  const [positions, lacking]: [number[][], number[]] = [[], []];
  let [previous, isBroken]: [RunHead[], boolean] = [[], false];
  let blocks = new Map<number, RunHead[]>();
  const start = blockOf(after + 1);
  for (let block = start; block * EVENTS_A_BLOCK < upTo && lacking.length <= mostLacking; block += 1) {
    if ((block - start) % BLOCKS_A_QUERY === 0) {
      const last = Math.min(block + BLOCKS_A_QUERY - 1, blockOf(upTo));
      blocks = await loadHeads(session, owners, { first: block, last }, upTo);
    }
    const heads = blocks.get(block);
    const searched = heads?.filter(mayHold) ?? [];
    const columns = await loadColumn(session, searched, delivery_id === undefined ? 'account_tags' : 'delivery_tags');
    if (!heads || !columns) {
      lacking.push(block);
      continue;
    }
    isBroken ||= !isChained([...previous, ...heads]);
    previous = heads.slice(-1);
    positions.push(searched.flatMap((head, i) => (columns[i] ? owners.positionsIn(head, columns[i], subject) : [])));
  }
  return {
    positions: positions.flat().filter((position) => position > after && position <= upTo),
    lacking,
    end: isBroken ? null : (previous[0]?.to ?? null),
  };
}
