import { Injectable } from '@nestjs/common';
import { cancel, repeatOf, requestRetries, saveNewDeliveries, type RequestedEvent } from '#deliveries';
import { BulkRequest, BulkWalk, dataOf, readFirstEvents, type Append } from '#event-store';
import { deliveryRequested } from '#messages';
import { fromUuid, timeOfId, toUuid } from '#platform';
import { Tracing } from '#tracing';
import { findEnabledSince, readJourneys, textOf, type JourneyKey, type StoredJourney } from './journeys.js';
import { findFiltered, refuseRefiltered } from './obey-filters.js';
import type { Count } from './recovery.dto.js';
import { chooseAsOf, superseded, type Choice, type Remedy } from './remedies.js';

export interface Sending {
  journey: StoredJourney;
  remedy: Remedy;
}

/** What a bulk action sends. */
export interface Selection {
  chunks(): AsyncIterable<JourneyKey[]>;
  choose(journey: StoredJourney): Choice<Remedy>;
  /** A dry run counts for a disabled endpoint too, so that its owner can see the count before enabling it. */
  countsDisabled?: boolean;
  /** Passes over what an endpoint's filter refuses now, even if it was routed there before. */
  obeysFilters?: boolean;
  onSent?(journey: StoredJourney): void;
}

/** Retries are recorded before new deliveries, so where order matters the two kinds must take turns. */
function runsInOrder(sendings: readonly Sending[]): Sending[][] {
  if (!sendings.some(({ journey }) => journey.endpoint?.ordered)) return [[...sendings]];
  const runs: Sending[][] = [];
  for (const sending of sendings) {
    const run = runs.at(-1);
    if (run && typeof run[0]?.remedy === typeof sending.remedy) run.push(sending);
    else runs.push([sending]);
  }
  return runs;
}

/** Every way of sending a message again ends here. */
@Injectable()
export class Resender {
  constructor(
    private readonly walk: BulkWalk,
    private readonly tracing: Tracing,
  ) {}

  /** Sends each message once: any other delivery of it that waits for the same destination is cancelled. */
  async sendAll(selection: Selection, run: BulkRequest, actor: string): Promise<Count> {
    const isSendable = ({ obstacle, message }: StoredJourney): boolean =>
      !message.test && (!obstacle || (obstacle === 'endpoint disabled' && run.dry_run && !!selection.countsDisabled));
    let paused = 0;
    // By chunk, since a transaction that meets contention plans its chunk again.
    const filtered = new Map<string, number>();
    const counted = await this.walk.run<JourneyKey, Sending>(
      {
        chunks: () => selection.chunks(),
        plan: async (pass, keys, asOf) => {
          const journeys = (await readJourneys(pass, keys)).filter(isSendable);
          const passedOver = run.as_of && !selection.countsDisabled ? await findEnabledSince(pass.tx, keys, asOf) : [];
          if (run.as_of && selection.obeysFilters) await refuseRefiltered(pass.tx, keys, asOf);
          const sendings = journeys.flatMap((journey) => {
            const isUncounted =
              timeOfId(journey.message.id) > asOf || passedOver.some((id) => id === journey.endpoint?.id);
            const remedy = isUncounted ? null : chooseAsOf(selection.choose(journey), journey, asOf);
            return remedy ? { journey, remedy } : [];
          });
          if (!selection.obeysFilters || !keys[0]) return sendings;
          const refused = await findFiltered(
            pass.tx,
            sendings.map(({ journey }) => journey),
          );
          filtered.set(textOf(keys[0]), refused.size);
          return sendings.filter(({ journey }) => !refused.has(journey));
        },
        apply: async (tx, sendings) => {
          const others = sendings.flatMap(({ journey, remedy }) => superseded(journey.deliveries, remedy));
          cancel(tx, others, 'superseded', actor);
          await this.send(tx, sendings, actor, 'replay');
        },
        onStep: ({ journey }) => {
          if (journey.paused) paused++;
          selection.onSent?.(journey);
        },
      },
      run,
    );
    return { ...counted, paused, filtered: [...filtered.values()].reduce((sum, count) => sum + count, 0) || undefined };
  }

  /** For journeys that `tx` has locked and that have no obstacle. Gives the ids of the new deliveries. */
  async send(tx: Append, sendings: readonly Sending[], actor: string, source: 'replay' | 'resend'): Promise<string[]> {
    const traceparents = await this.readTraceparents(tx, sendings);
    return runsInOrder(sendings).flatMap((run) => {
      const retried = run.flatMap(({ journey: { deliveries }, remedy }) => {
        const one = remedy !== 'new delivery' && deliveries.find(({ delivery }) => delivery.id === remedy.retry);
        return one ? { ...one, repeat: repeatOf(deliveries, tx.now) } : [];
      });
      requestRetries(tx, retried, actor);
      const requests = run.flatMap(({ journey, remedy }): RequestedEvent | [] => {
        const { message, endpoint, bodySha256, deliveries } = journey;
        if (remedy !== 'new delivery' || !endpoint || !bodySha256) return [];
        const about = {
          message_id: message.id,
          event: message.event,
          job_id: message.jobId ?? undefined,
          batch_id: message.batchId ?? undefined,
          body_sha256: bodySha256,
          traceparent: traceparents.get(message.id),
        };
        const request = deliveryRequested(
          { accountId: message.accountId, actor, now: tx.now },
          about,
          endpoint,
          source,
        );
        return { ...request, data: { ...request.data, repeat: repeatOf(deliveries, tx.now) } };
      });
      saveNewDeliveries(tx, requests);
      return requests.map(({ stream }) => stream);
    });
  }

  /** By message id. A message begins its own stream if it was skipped, and otherwise that of its first delivery. */
  private async readTraceparents(tx: Append, sendings: readonly Sending[]): Promise<Map<string, string | undefined>> {
    if (!this.tracing.isOn) return new Map();
    const ids = sendings.flatMap(({ journey, remedy }) => (remedy === 'new delivery' ? journey.message.id : []));
    const streams = ids.flatMap((id) => [id, fromUuid('dlv', toUuid(id))]);
    const events = await readFirstEvents(tx, streams);
    return new Map(
      events.map((event) => [
        fromUuid('msg', toUuid(event.stream)),
        dataOf<{ traceparent?: string }>(event).traceparent,
      ]),
    );
  }
}
