import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { KafkaSettings } from '#platform';
import { createClient } from './kafkajs.js';
import { Sockets } from './sockets.js';

const ANSWER_WITHIN_MS = 15_000;

/**
 * The bootstrap brokers, with the first that answers in front. kafkajs goes on to the next in its list only when a
 * connection fails, so a broker that accepts and never answers would hold it for ever.
 */
export async function answeringBrokerFirst(settings: KafkaSettings, stop: AbortSignal): Promise<string[]> {
  const sockets = new Sockets();
  const done = new AbortController();
  const { signal } = done;
  const greet = async (broker: string): Promise<string> => {
    const admin = createClient({ ...settings, brokers: [broker] }, sockets.connect).admin();
    const silence = sleep(ANSWER_WITHIN_MS, null, { signal }).then(() => {
      throw new Error(`${broker} does not answer within ${ANSWER_WITHIN_MS / 1000} s`);
    });
    await Promise.race([admin.connect(), silence]);
    return broker;
  };
  try {
    const stopped = once(stop, 'abort', { signal }).then(() => Promise.reject(new Error('the consumer stops')));
    const first = await Promise.race([Promise.any(settings.brokers.map(greet)), stopped]);
    return [first, ...settings.brokers.filter((broker) => broker !== first)];
  } catch (error) {
    // Without a message of its own, the error is shown as the list of each broker's.
    throw error instanceof AggregateError ? new AggregateError(error.errors, '') : error;
  } finally {
    done.abort();
    sockets.close();
  }
}
