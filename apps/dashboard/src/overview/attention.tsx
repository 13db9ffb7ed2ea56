import type { Endpoint, Stats } from '#client/rest';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { paths } from '../navigation/paths.js';
import { startOf, type Range } from '../navigation/period.js';
import { LIVE_MS, useRead } from '../session/requests.js';
import { plural, shortUrl } from '../text/format.js';
import { Icon, type IconName } from '../ui/icon.js';
import { Card } from '../ui/page.js';
import type { Tone } from '../ui/tone.js';

interface AttentionProps {
  account: string;
  range: Range;
  stats: Stats;
  endpoints: Endpoint[];
}

interface Concern {
  tone: Tone;
  icon: IconName;
  title: string;
  advice: string;
  to: string;
}

export function Attention({ account, range, stats, endpoints }: AttentionProps): ReactNode {
  const skipped = useRead(
    ['any-skipped', account, range],
    (client) => client.listMessages(account, { status: 'skipped', since: startOf(range), limit: 10 }),
    { refreshMs: LIVE_MS, keepLast: true },
  );
  const { failed, retrying } = stats.counts;
  const deliveries = (count: number): string => plural(count, 'delivery', 'deliveries');
  // An event type that nobody asked for is skipped by design.
  const lost = skipped.data?.data.some(({ reason }) => reason !== 'not_subscribed') ?? false;

  const candidates: (Concern | false)[] = [
    failed > 0 && {
      tone: 'bad',
      icon: 'cross',
      title: `${deliveries(failed)} failed`,
      advice: 'Fix the cause, then retry.',
      to: paths.deliveries(account, { status: 'failed', range }),
    },
    retrying > 0 && {
      tone: 'warn',
      icon: 'retry',
      title: `${deliveries(retrying)} being retried`,
      advice: 'See why the last attempt failed.',
      to: paths.deliveries(account, { status: 'retrying', range }),
    },
    lost && {
      tone: 'warn',
      icon: 'ban',
      title: 'Messages were skipped',
      advice: 'They had nowhere to go.',
      to: paths.messages(account, { status: 'skipped', range }),
    },
    ...endpoints.map(
      ({ enabled, url, disabled_reason }): Concern | false =>
        !enabled &&
        disabled_reason !== null && {
          tone: 'bad',
          icon: 'link',
          title: `${shortUrl(url)} was disabled`,
          advice: 'Fix it, enable it, and replay what it missed.',
          to: paths.settings(account),
        },
    ),
  ];
  const concerns = candidates.filter((concern) => concern !== false);

  return (
    <Card title="Needs attention" flush>
      <ul className="attention divided">
        {concerns.map(({ tone, icon, title, advice, to }, index) => (
          <li key={index} data-tone={tone}>
            <Link to={to}>
              <span className="timeline-mark">
                <Icon name={icon} />
              </span>
              <span>
                <strong>{title}</strong>
                <span className="muted small">{advice}</span>
              </span>
              <Icon name="right" />
            </Link>
          </li>
        ))}
        {concerns.length === 0 && (
          <li data-tone="good">
            <div>
              <span className="timeline-mark">
                <Icon name="check" />
              </span>
              <span>
                <strong>Nothing needs attention</strong>
                <span className="muted small">Nothing has failed or is being retried.</span>
              </span>
            </div>
          </li>
        )}
      </ul>
    </Card>
  );
}
