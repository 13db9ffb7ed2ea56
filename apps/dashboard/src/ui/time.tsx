import { useEffect, useState, type ReactNode } from 'react';
import { formatLocalTime, formatUtc, formatWait } from '../text/format.js';

export function Time({ at }: { at: string }): ReactNode {
  const time = new Date(at);
  return (
    <time dateTime={at} title={formatUtc(time)}>
      {formatLocalTime(time)}
    </time>
  );
}

/** Ticks down to a moment: `in 4 min 12 s`, then `now`. */
export function Countdown({ to }: { to: string }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);

  const time = new Date(to);
  const left = time.getTime() - now;
  return (
    <time dateTime={to} title={formatUtc(time)}>
      {left > 0 ? `in ${formatWait(left)}` : 'now'}
    </time>
  );
}
