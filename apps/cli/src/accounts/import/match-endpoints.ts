import { isDeepStrictEqual } from 'node:util';
import { EACH_SIMPLE_OPTION } from '#accounts/pure';
import type { Endpoint, NewEndpoint } from '#client/rest';
import { describeUrl } from '#sender';

export const MOST_ENDPOINTS = 50;

const SIMPLE_NAMES = EACH_SIMPLE_OPTION.map(([name]) => name);
const SHOWN_AS_GIVEN = ['enabled', 'description', 'filter', 'type', 'template', ...SIMPLE_NAMES] as const;

/** Equal for two endpoints that want the same types, in whatever order. */
export function eventTypesKey({ event_types }: Pick<NewEndpoint, 'event_types'>): string {
  return event_types?.toSorted().join() ?? 'all';
}

/** Two endpoints with one URL are told apart by the messages that they want. */
export function wantSame(one: NewEndpoint, other: Pick<NewEndpoint, 'event_types' | 'filter'>): boolean {
  return eventTypesKey(one) === eventTypesKey(other) && isDeepStrictEqual(one.filter ?? null, other.filter ?? null);
}

/**
 * For each endpoint of the file, the saved one that it stands for, if any. They are matched by URL as the API shows it,
 * with the password masked. Where several share a URL, those with the same event types and filter are paired first.
 */
export function matchEndpoints(wanted: readonly NewEndpoint[], saved: readonly Endpoint[]): (Endpoint | undefined)[] {
  // Oldest first, which is the order in which an earlier import created them.
  const unmatched = saved.toSorted((a, b) => a.id.localeCompare(b.id));
  const take = (endpoint: NewEndpoint, fits: (candidate: Endpoint) => boolean): Endpoint | undefined => {
    const { masked } = describeUrl(endpoint.url);
    const index = unmatched.findIndex((candidate) => candidate.url === masked && fits(candidate));
    return index < 0 ? undefined : unmatched.splice(index, 1)[0];
  };
  const exact = wanted.map((endpoint) => take(endpoint, (other) => wantSame(endpoint, other)));
  const close = wanted.map(
    (endpoint, index) => exact[index] ?? take(endpoint, (other) => eventTypesKey(other) === eventTypesKey(endpoint)),
  );
  return wanted.map((endpoint, index) => close[index] ?? take(endpoint, () => true));
}

/** Whether the file gives a setting that differs from what the API shows. */
export function visiblyDiffers(wanted: NewEndpoint, saved: Endpoint): boolean {
  const headerNames = Object.keys(wanted.headers ?? {}).toSorted();
  return (
    (wanted.event_types !== undefined && eventTypesKey(wanted) !== eventTypesKey(saved)) ||
    (wanted.headers !== undefined && !isDeepStrictEqual(headerNames, saved.headers.toSorted())) ||
    (['tls', 'auth', 'aws'] as const).some(
      (field) => wanted[field] !== undefined && !wanted[field] !== !saved[field],
    ) ||
    SHOWN_AS_GIVEN.some((field) => wanted[field] !== undefined && !isDeepStrictEqual(wanted[field], saved[field]))
  );
}

/** A password, the values of headers and other credentials cannot be read back, so only the server can tell whether they differ. */
export function hasHiddenSettings({ url, headers, tls, auth, aws }: NewEndpoint): boolean {
  return new URL(url).password !== '' || Object.keys(headers ?? {}).length > 0 || Boolean(tls ?? auth ?? aws);
}
