import type { ChaosResult } from './chaos.js';
import { RULE_NAMES } from './check.js';
import type { Sighting } from './signs.js';

const CASES_SHOWN = 10;

function row(count: number, name: string): string {
  return `${count.toLocaleString('en').padStart(9)}  ${name}`;
}

function tally(title: string, names: Iterable<string>): string[] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  const total = [...counts.values()].reduce((sum, count) => sum + count, 0);
  return [row(total, title), ...[...counts].sort((a, b) => b[1] - a[1]).map(([name, n]) => row(n, `  ${name}`))];
}

function delays({ trouble, from, shown }: Sighting): string {
  const after = (at: number | null): string => (at === null ? 'never' : `after ${Math.round((at - from) / 1000)} s`);
  return `${trouble}: in the log ${after(shown.log)}, a metric ${after(shown.metric)}, an alert ${after(shown.alert)}`;
}

export function report({ faults, mishaps, seconds, evidence, broken }: ChaosResult): string {
  const { accepted, dropped, statuses, events, posts, sightings } = evidence;
  const attempts = events.filter(({ type }) => type.startsWith('Attempt'));
  const recorded = new Set(events.map(({ data }) => data.job_id ?? data.batch_id));
  const taken = posts.filter(({ status }) => status === 200).map(({ deliveryId }) => deliveryId);
  const refused = new Set(posts.flatMap((p) => (p.status === 200 ? [] : `${p.deliveryId} ${p.attempt}`)));
  const blameless = attempts.filter(
    ({ type, stream, data }) => type === 'AttemptFailed' && !refused.has(`${stream} ${data.number}`),
  );
  return [
    ...tally(`faults in ${Math.round(seconds)} s`, faults),
    row(accepted.size, 'messages accepted'),
    row([...dropped.keys()].filter((jobId) => !recorded.has(jobId)).length, '  dropped by Kafka before they were read'),
    row(
      [...accepted.keys()].filter((jobId) => !recorded.has(jobId) && !dropped.has(jobId)).length,
      '  taken from HTTP intake by a failover',
    ),
    row(
      evidence.failovers.reduce((sum, { lostEvents }) => sum + lostEvents, 0),
      'events lost by failovers',
    ),
    ...evidence.failovers.map(({ lostEvents, witnesses }, n) =>
      row(
        lostEvents,
        `  by failover ${n + 1}${lostEvents > 0 && witnesses === 0 ? ', of which no living process or log line knew' : ''}`,
      ),
    ),
    row(events.filter(({ type }) => type === 'HistoryRolledBack').length, 'rollbacks on record'),
    row(evidence.probePosts.length, 'POSTs to an account whose URL and secret a failover had undone'),
    ...tally(
      'gaps on record',
      events.flatMap(({ type, data }) => (type === 'IntakeGapDetected' ? data.reason : [])),
    ),
    ...tally('deliveries', statuses.values()),
    ...tally(
      'attempts on record',
      attempts.map(({ type, data }) => [type, data.error, data.free && '(free)'].join(' ').trim()),
    ),
    ...tally(
      'failed attempts that the receiver did not mean to fail',
      blameless.map(({ data }) => data.error),
    ),
    ...tally(
      'POSTs that arrived',
      posts.map(({ behaviour }) => behaviour),
    ),
    row(taken.length - new Set(taken).size, 'repeats of a delivery that the receiver had taken'),
    row(events.length, 'events'),
    row(evidence.archivedEvents, '  only in the archive'),
    '',
    ...sightings.filter(({ trouble }) => !trouble.startsWith('gap_')).map(delays),
    '',
    ...RULE_NAMES.flatMap((name) => {
      const cases = broken.get(name);
      if (!cases) return `ok      ${name}`;
      return [`BROKEN  ${name} (${cases.length})`, ...cases.slice(0, CASES_SHOWN).map((text) => `          ${text}`)];
    }),
    ...mishaps.map((text) => `HARNESS failed at ${text}`),
  ].join('\n');
}
