import { foldStreams, type Envelope, type Section } from '#event-store';
import type { MessageRejectedFact } from '#rejected';

type Rejection = MessageRejectedFact['data'];

/** Rejected messages are primary data, so there is nothing to rebuild: only their digests to collect. */
export const rejectedMessagesSection: Section = {
  name: 'rejected messages',
  prefix: 'rej',
  tables: {},
  async compare({ tx }, range, comparison) {
    const evolve = (first: Rejection | null, { data }: Envelope & MessageRejectedFact): Rejection => ({
      ...data,
      ...first,
    });
    const { states } = await foldStreams(tx, range, { prefix: 'rej', evolve }, comparison);
    for (const [id, { raw_sha256: sha256, account_closed }] of states) {
      // A closed account's record is stored without its bytes, and loses them if it is redriven to that account.
      if (!account_closed) comparison.digests.push({ kind: 'raw', messageId: `rej_${id}`, sha256 });
    }
  },
};
