import type { Endpoint, FailingDestination, RequestsInFlight, SkippedStats, Stats, Undelivered } from '#client/rest';
import { findExpiries } from '../credentials/expiry.js';
import { paths } from '../navigation/paths.js';
import type { Range } from '../navigation/period.js';
import { formatCount, plural, shortUrl } from '../text/format.js';
import type { IconName } from '../ui/icon.js';
import type { Tone } from '../ui/tone.js';
import {
  countUndelivered,
  describeCounts,
  isSameDestination,
  undeliveredList,
  urlOf,
  webhooks,
} from '../undelivered/use-undelivered.js';

export interface Situation {
  account: string;
  range: Range;
  stats: Stats;
  endpoints: Endpoint[];
  failing: FailingDestination[];
  undelivered: Undelivered[];
  unanswered: RequestsInFlight[];
  /** Whether the whole account is. */
  paused: boolean;
}

export interface Concern {
  tone: Tone;
  icon: IconName;
  title: string;
  advice: string;
  to: string;
}

const SKIP_REASONS: Record<SkippedStats['reasons'][number]['reason'], string> = {
  no_endpoint: 'had no endpoint',
  not_subscribed: 'of a type that no endpoint takes',
  filtered: 'passed no endpoint’s filter',
  invalid_webhook_url: 'came with an unusable URL',
  account_closed: 'came after the account was closed',
};

const SKIPPED_BY_DESIGN: (keyof typeof SKIP_REASONS)[] = ['not_subscribed', 'filtered', 'account_closed'];

const deliveries = (count: number): string => plural(count, 'delivery', 'deliveries');

export function findConcerns(
  { account, range, stats, endpoints, failing, undelivered, unanswered, paused }: Situation,
  skipped: SkippedStats,
): Concern[] {
  const { cancelled } = stats.counts;
  const expiries = findExpiries(endpoints.filter(({ enabled }) => enabled));
  const candidates: (Concern | false)[] = [
    undelivered.length > 0 && {
      tone: 'bad',
      icon: 'alert',
      title: `${webhooks(countUndelivered(undelivered))} undelivered`,
      advice: `${describeCounts(undelivered)}.`,
      to: undeliveredList(account),
    },
    // A job's own URL may never be used again, so no success would ever take it off this list.
    ...failing.map(
      (outage): Concern | false =>
        outage.endpoint_id !== null &&
        !undelivered.some((row) => isSameDestination(row, outage)) && {
          tone: 'warn',
          icon: 'alert',
          title: `The last attempt to ${shortUrl(urlOf(outage, endpoints))} failed`,
          advice: 'Nothing is undelivered, but the next webhook may fail too.',
          to: paths.deliveries(account, { endpoint: outage.endpoint_id }),
        },
    ),
    unanswered.length > 0 && {
      tone: 'warn',
      icon: 'clock',
      title: `${plural(unanswered.length, 'destination is', 'destinations are')} slow to answer`,
      advice: 'A request with no answer in time fails, and is retried.',
      to: paths.deliveries(account),
    },
    (paused || endpoints.some((endpoint) => endpoint.enabled && endpoint.paused)) && {
      tone: 'warn',
      icon: 'pause',
      title: 'A pause is holding deliveries back',
      advice: 'Resume once the server is ready for them.',
      to: paths.settings(account),
    },
    ...endpoints.map(
      ({ enabled, url, disabled_reason }): Concern | false =>
        !enabled &&
        disabled_reason !== null && {
          tone: 'bad',
          icon: 'link',
          title: `${shortUrl(url)} was disabled`,
          advice: 'Fix it, then enable it and recover what it missed.',
          to: paths.settings(account),
        },
    ),
    expiries.length > 0 && {
      tone: expiries.some(({ over }) => over) ? 'bad' : 'warn',
      icon: 'shield',
      title: `${plural(expiries.length, 'certificate needs', 'certificates need')} replacing`,
      advice: 'Connections fail with an expired one.',
      to: paths.settings(account),
    },
    skipped.total > 0 && skipConcern(skipped, paths.messages(account, { status: 'skipped', range })),
    cancelled > 0 && {
      tone: 'plain',
      icon: 'ban',
      title: `${deliveries(cancelled)} cancelled`,
      advice: 'By hand, or because an endpoint or the account went out of use.',
      to: paths.deliveries(account, { status: 'cancelled', range }),
    },
  ];
  return candidates.filter((concern) => concern !== false);
}

function skipConcern({ total, capped, reasons }: SkippedStats, to: string): Concern {
  const resent = reasons.reduce((sum, reason) => sum + reason.resent, 0);
  const parts = reasons
    .filter(({ count }) => count > 0)
    .map(({ reason, count }) => `${formatCount(count)} ${SKIP_REASONS[reason]}`);
  const lost = reasons.some(({ reason, count, resent }) => !SKIPPED_BY_DESIGN.includes(reason) && count > resent);
  return {
    tone: lost ? 'warn' : 'plain',
    icon: 'ban',
    title: `${capped ? 'More than ' : ''}${plural(total, 'message')} skipped`,
    advice: `${parts.join(', ')}.${resent > 0 ? ` ${formatCount(resent)} sent since.` : ''}`,
    to,
  };
}
