// The rules are written from the promises alone. Nothing here imports the product, so no bug can excuse itself.
import type { Evidence, StoredEvent } from './evidence.js';
import { INTAKE_RULES } from './intake-rules.js';
import { ORDER_RULES } from './order-rules.js';
import type { Post } from './receivers.js';
import { REQUEST_TIMEOUT_MS, RETRIES } from './rig.js';
import { recordedRollbacks, ROLLBACK_RULES } from './rollback-rules.js';
import { mayBeUndone, storiesOf, type Rule, type Story } from './stories.js';

/** An answer written this long before the deadline has certainly crossed loopback in time. */
const IN_TIME_MS = REQUEST_TIMEOUT_MS / 2;

const succeeded = ({ type }: StoredEvent): boolean => type === 'AttemptSucceeded';
const failed = ({ type }: StoredEvent): boolean => type === 'AttemptFailed';
const postsOf = ({ posts }: Story, { data }: StoredEvent): Post[] => posts.filter((p) => p.attempt === data.number);

const RULES = {
  *'none is lost'(evidence, stories) {
    const { accepted, sentOverHttp, statuses } = evidence;
    const rollbacks = recordedRollbacks(evidence);
    const recorded = new Set([...stories.values()].map(({ jobId }) => jobId));
    const requested = new Set([...stories.values()].map(({ jobId, destination }) => `${jobId} ${destination}`));
    for (const { jobId, destinations } of accepted.values()) {
      const sentAt = sentOverHttp.get(jobId);
      // Other rules say what must come of Kafka's records.
      const isExcused =
        sentAt === undefined || rollbacks.some(({ since, until }) => since <= sentAt && sentAt <= until);
      if (isExcused && !recorded.has(jobId)) continue;
      for (const destination of destinations.keys()) {
        if (!requested.has(`${jobId} ${destination}`)) yield `${jobId} has no delivery to ${destination}`;
      }
    }
    for (const { id, attempts, failure } of stories.values()) {
      const ending = attempts.some(succeeded) ? 'succeeded' : failure ? 'failed' : null;
      if (!ending) yield `${id} never ended`;
      else if (![ending, 'archived'].includes(statuses.get(id) ?? ''))
        yield `${id} ${ending}, but the API shows ${statuses.get(id)}`;
    }
  },

  *'one delivery for each message and destination'({ accepted }, stories) {
    const seen = new Set<string>();
    for (const { id, jobId, accountId, destination } of stories.values()) {
      const entry = accepted.get(jobId);
      if (entry?.accountId !== accountId || !entry.destinations.has(destination)) yield `nobody asked for ${id}`;
      if (seen.has(`${jobId} ${destination}`)) yield `${id} is a second delivery of ${jobId} to ${destination}`;
      seen.add(`${jobId} ${destination}`);
    }
  },

  *'what arrives is what was published, signed, at its own URL'({ accepted }, stories) {
    for (const { id, jobId, destination, posts } of stories.values()) {
      const entry = accepted.get(jobId);
      for (const { body, path, signed } of posts) {
        if (body !== entry?.body) yield `${id} arrived as ${body}`;
        if (path !== entry?.destinations.get(destination)) yield `${id} arrived at ${path}`;
        if (!signed) yield `${id} arrived with a wrong signature`;
      }
    }
  },

  *'every POST is an attempt on record'(evidence, stories) {
    const isCertain = (post: Post): boolean => !mayBeUndone(evidence, post);
    for (const { deliveryId, attempt } of evidence.posts.filter(isCertain)) {
      const isOnRecord = stories.get(deliveryId)?.attempts.some(({ data }) => data.number === attempt);
      if (!isOnRecord) yield `attempt ${attempt} of ${deliveryId} arrived, and is not on record`;
    }
    for (const story of stories.values()) {
      for (const attempt of story.attempts) {
        const { length } = postsOf(story, attempt).filter(isCertain);
        if (length > 1) yield `${length} POSTs are on record as attempt ${attempt.data.number} of ${story.id}`;
      }
    }
  },

  *'every repeat follows a failed or abandoned attempt'(_, stories) {
    for (const { id, attempts } of stories.values()) {
      if (attempts.slice(0, -1).some(succeeded)) yield `${id} was attempted again after it had succeeded`;
      const numbers = attempts.map(({ data }) => data.number);
      if (numbers.some((number, i) => number !== i + 1)) yield `${id} has the attempts ${numbers.join(', ')}`;
    }
  },

  *'no success is turned into a failure'(evidence, stories) {
    for (const story of stories.values()) {
      if (story.failure && story.attempts.some(succeeded)) yield `${story.id} both succeeded and failed`;
      for (const attempt of story.attempts.filter(failed)) {
        const { number, started_at: startedAt, error } = attempt.data;
        const inTime = (post: Post): boolean =>
          post.status === 200 && post.at < Date.parse(startedAt) + IN_TIME_MS && !mayBeUndone(evidence, post);
        if (postsOf(story, attempt).some(inTime)) yield `attempt ${number} of ${story.id} got 200, but is a ${error}`;
      }
    }
  },

  *'every success was answered with 200'(_, stories) {
    for (const story of stories.values()) {
      for (const attempt of story.attempts.filter(succeeded)) {
        if (!postsOf(story, attempt).some(({ status }) => status === 200)) yield `${story.id} never got a 200`;
      }
    }
  },

  *'a delivery fails only when its retries are used up'(_, stories) {
    for (const { id, attempts, failure } of stories.values()) {
      const failures = attempts.filter((attempt) => failed(attempt) && !attempt.data.free).length;
      const tenAbandoned = attempts.slice(-10).filter(({ type }) => type === 'AttemptAbandoned').length === 10;
      if (failure && failures !== RETRIES + 1 && !tenAbandoned) yield `${id} failed after ${failures} failed attempts`;
    }
  },

  *'only a reset is free, and never twice in a row'(_, stories) {
    for (const { id, attempts } of stories.values()) {
      const failures = attempts.filter(failed).map(({ data }) => data);
      for (const [i, { free, number, error }] of failures.entries()) {
        if (free && error !== 'connection_reset') yield `attempt ${number} of ${id} is free, but is a ${error}`;
        if (free && failures[i - 1]?.free) yield `${id} has two free attempts in a row`;
      }
    }
  },

  *'positions and versions have no gaps'({ events }) {
    const versions = new Map<string, number>();
    let previous = 0;
    for (const { position, stream, version } of events) {
      if (position !== previous + 1) yield `position ${position} follows ${previous}`;
      if (version !== (versions.get(stream) ?? 0) + 1) yield `${stream} jumps to version ${version}`;
      previous = position;
      versions.set(stream, version);
    }
  },

  'audit verify passes': ({ audit }) => (audit.passed ? [] : [audit.output]),

  'no server exits, hangs or answers 500': ({ incidents }) => incidents,

  ...INTAKE_RULES,
  ...ORDER_RULES,
  ...ROLLBACK_RULES,
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof RULES;
export const RULE_NAMES = Object.keys(RULES) as RuleName[];

/** The rules that were broken, each with every case. */
export function check(evidence: Evidence): Map<RuleName, string[]> {
  const stories = storiesOf(evidence);
  const broken = new Map<RuleName, string[]>();
  for (const name of RULE_NAMES) {
    const rule: Rule = RULES[name];
    const cases = [...rule(evidence, stories)];
    if (cases.length > 0) broken.set(name, cases);
  }
  return broken;
}
