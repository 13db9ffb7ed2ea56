import type { Archive } from '#audit';
import { isSameEvent, type Mark } from '#event-store';

/** Of marks whose positions have left the database, those at which the archive has another event. */
export async function findLostInArchive<M extends Mark>(archive: Archive, marks: Iterable<M>): Promise<M[]> {
  const lost: M[] = [];
  // In this order, each segment is fetched once.
  for (const mark of [...marks].sort((a, b) => a.position - b.position)) {
    const [there] = await archive.readEvents({ after: mark.position - 1, before: mark.position + 1, limit: 1 });
    if (!isSameEvent(mark, there)) lost.push(mark);
  }
  return lost;
}
