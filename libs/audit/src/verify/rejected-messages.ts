import { Comparison, foldStreams, type Envelope, type Section } from '#event-store';
import type { MessageRejectedFact } from '#messages';

/** Rejected messages are primary data, so there is nothing to rebuild: only their digests to collect. */
export const rejectedMessagesSection: Section = {
  name: 'rejected messages',
  prefix: 'rej',
  tables: {},
  async compare({ tx }, range) {
    const comparison = new Comparison();
    const evolve = (_: unknown, { data }: Envelope & MessageRejectedFact): string => data.raw_sha256;
    const { states } = await foldStreams(tx, range, { prefix: 'rej', evolve }, comparison);
    for (const [id, sha256] of states) comparison.digests.push({ kind: 'raw', messageId: `rej_${id}`, sha256 });
    return comparison;
  },
};
