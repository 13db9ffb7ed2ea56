import { serverSetting } from '../navigation/service-address.js';
import { isListed } from './origins.js';

type Told =
  | { type: 'pdfrelay-webhooks:height'; height: number }
  | { type: 'pdfrelay-webhooks:expiring'; expires_at: string | null };

export const isFramed = parent !== window;

/** It holds nothing secret, and the Content-Security-Policy has already chosen who may be the parent. */
export function tellFramingPage(message: Told): void {
  parent.postMessage(message, '*');
}

/** Gives the function that stops listening. */
export function onKeyFromFramingPage(take: (key: string) => void): () => void {
  const ancestors = serverSetting('frame-ancestors')?.split(' ') ?? [];
  const listener = ({ source, origin, data }: MessageEvent<{ type?: unknown; token?: unknown } | null>): void => {
    if (source !== parent || !isListed(origin, ancestors, location.origin)) return;
    if (data?.type === 'pdfrelay-webhooks:key' && typeof data.token === 'string') take(data.token);
  };
  addEventListener('message', listener);
  return () => removeEventListener('message', listener);
}
