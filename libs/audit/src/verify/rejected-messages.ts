import { Comparison, foldStreams, type Envelope, type Section } from '#event-store';

type RejectedEvent = Envelope & { type: 'MessageRejected'; data: { raw_sha256: string } };

/** Rejected messages are primary data, so there is nothing to rebuild: only their digests to collect. */
export const rejectedMessagesSection: Section = {
  name: 'rejected messages',
  prefix: 'rej',
  tables: {},
  async compare({ tx }, range) {
    const comparison = new Comparison();
    const evolve = (_: unknown, { data }: RejectedEvent): string => data.raw_sha256;
    const { states } = await foldStreams(tx, range, { prefix: 'rej', evolve }, comparison);
    for (const [id, sha256] of states) comparison.digests.push({ kind: 'raw', messageId: `rej_${id}`, sha256 });
    return comparison;
  },
};
