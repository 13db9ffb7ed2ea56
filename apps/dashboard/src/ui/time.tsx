import { useEffect, useState, type ReactNode } from 'react';
import { onServerClock } from '../session/server-clock.js';
import { formatLocalTime, formatUtc, formatWait } from '../text/format.js';

export function Time({ at, toMinute }: { at: string; toMinute?: boolean }): ReactNode {
  const time = new Date(at);
  return (
    <time dateTime={at} title={formatUtc(time)}>
      {formatLocalTime(time, toMinute)}
    </time>
  );
}

function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return onServerClock(now);
}

/** How long ago a moment was: `4 min 12 s`. */
export function Age({ since }: { since: string }): ReactNode {
  const time = new Date(since);
  return (
    <time dateTime={since} title={formatUtc(time)}>
      {formatWait(useNow() - time.getTime())}
    </time>
  );
}

/** Ticks down to a moment: `in 4 min 12 s`, then `now`. */
export function Countdown({ to }: { to: string }): ReactNode {
  const now = useNow();
  const time = new Date(to);
  const left = time.getTime() - now;
  return (
    <time dateTime={to} title={formatUtc(time)}>
      {left > 0 ? `in ${formatWait(left)}` : 'now'}
    </time>
  );
}
