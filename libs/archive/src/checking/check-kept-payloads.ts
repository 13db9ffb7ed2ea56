import type { ValuesComparison } from '#audit';
import { digestBodies, digestsOfDelivery, type DeliveryEvent } from '#deliveries';
import { streamsOf, type ArchivedStream, type Digest } from '#event-store';
import { readArchivedPayloads, type SkippedEvent } from '#messages';
import { toUuid, type Transaction } from '#platform';

function digestsOf(streams: readonly ArchivedStream[]): Digest[] {
  const ofSkipped = streamsOf<SkippedEvent>('msg', streams).flatMap(({ name, events: [first] }): Digest | [] =>
    first ? { kind: 'body', messageId: name, sha256: first.data.body_sha256, urlSha256: first.data.url_sha256 } : [],
  );
  return [...streamsOf<DeliveryEvent>('dlv', streams).flatMap(({ events }) => digestsOfDelivery(events)), ...ofSkipped];
}

/** Holds what is still stored of archived messages to their digests, and to being within the reach of erasure. */
export async function checkKeptPayloads(
  tx: Transaction,
  streams: readonly ArchivedStream[],
  values: ValuesComparison,
): Promise<void> {
  const digests = digestsOf(streams);
  const ids = [...new Set(digests.map(({ messageId }) => messageId))];
  const kept = new Set((await readArchivedPayloads(tx, ids)).map(({ id }) => id));
  await values.check(
    tx,
    digests.filter(({ messageId }) => kept.has(messageId)),
  );
  const others = ids.filter((id) => !kept.has(id));
  const stored = await digestBodies(tx, others);
  for (const id of others.filter((one) => stored.has(toUuid(one)))) {
    values.findings.add(`The payload of the archived ${id} has no archived_payloads row, so no erasure would find it.`);
  }
}
