import { evolve, insertBodies } from '#deliveries';
import { EventStore } from '#event-store';
import { Catalogue } from '#event-types/pure';
import { validateMessage } from '#messages';
import { newId, sha256Hex } from '#platform';
import { loadSettings, withApplication } from '#server';
import { applyCommand } from '../../libs/deliveries/src/store/save-deliveries.js';
import { type Draft, draft } from '../../libs/messages/src/intake/draft.js';
import type { Env } from '../../test/harness/index.js';

const types = await new Catalogue().withChecks();
const ACCOUNTS = 100;
const MESSAGES_A_TRANSACTION = 1000;
const MESSAGES_A_SECOND = 50;
// Nothing is left due, and the servers of this benchmark do not dispatch: no request goes here.
const ORIGIN = 'http://127.0.0.1:1';

function deliveredMessage(n: number, endpointId: string, at: Date): Draft & { body: string } {
  const job_id = `job_${sha256Hex(String(n)).slice(0, 12)}`;
  const download_url = `https://api.pdfrelay.com/v1/jobs/${job_id}/download`;
  const data = { job_id, status: 'completed', download_url, pages: 3, size_bytes: 45_678, conversion_ms: 1250 };
  const valid = validateMessage(
    { event: 'job.completed', account_id: `acct_${n % ACCOUNTS}`, data },
    { receivedAt: at, types },
  );
  if (!valid.ok) throw new Error('The sample message is not valid.');
  const destination = { id: endpointId, origin: ORIGIN, urlSha256: sha256Hex(endpointId) };
  return {
    ...draft({ message: valid.message, actor: 'kafka', ownUrl: null }, [destination], at),
    body: valid.message.body,
  };
}

/**
 * Appends the two events of each message that was delivered at its first attempt, made by the service's own rules,
 * and stores the bodies. The read model and the tree are left for the benchmark to build.
 */
export async function seedHistory(env: Env, events: number): Promise<void> {
  const messages = events / 2;
  const start = Date.now() - (messages / MESSAGES_A_SECOND) * 1000;
  const endpoints = Array.from({ length: ACCOUNTS }, () => newId('ep', new Date(start)));
  let next = 0;
  const write = async (store: EventStore): Promise<void> => {
    while (next < messages) {
      const first = (next += MESSAGES_A_TRANSACTION) - MESSAGES_A_TRANSACTION;
      const drafts = Array.from({ length: MESSAGES_A_TRANSACTION }, (_, i) => first + i).map((n) =>
        deliveredMessage(n, endpoints[n % ACCOUNTS] ?? '', new Date(start + (n * 1000) / MESSAGES_A_SECOND)),
      );
      const requests = drafts.flatMap(({ requested }) => requested);
      const attempts = requests.flatMap((request, i) => {
        const { occurredAt, data } = request;
        const attempt = {
          number: 1,
          trigger: 'automatic',
          origin: ORIGIN,
          url_sha256: data.url_sha256,
          started_at: occurredAt.toISOString(),
        } as const;
        const outcome = {
          durationMs: 20 + (i % 200),
          statusCode: 200,
          error: null,
          errorMessage: null,
          retryAfterMs: null,
        };
        const endedAt = new Date(occurredAt.getTime() + outcome.durationMs);
        return applyCommand(
          evolve(null, request),
          { type: 'RecordAttempt', attempt, outcome, scheduleMs: [] },
          endedAt,
          'system',
        ).events;
      });
      await store.write((tx) => {
        tx.send(
          insertBodies(drafts.map(({ id, body }) => ({ message_id: id, message_key: id, body, webhook_url: null }))),
        );
        tx.append([...requests, ...attempts]);
      });
    }
  };
  await withApplication(loadSettings(env), (app) =>
    Promise.all([write(app.get(EventStore)), write(app.get(EventStore))]),
  );
}
