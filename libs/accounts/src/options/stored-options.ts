import { isDeepStrictEqual } from 'node:util';
import type { Cipher } from '#platform';
import type { EndpointUpdate } from '../events.js';
import { EACH_OPTION, mapOptions, type OpenOptions, type StoredOptions } from './options.js';

export const INITIAL_OPTIONS: StoredOptions = mapOptions(({ initial }) => initial);

export function openOptions(stored: StoredOptions, cipher: Cipher): OpenOptions {
  return mapOptions(({ sealed }, name) => {
    const value = stored[name];
    if (!sealed || !(value instanceof Buffer)) return value;
    const json = cipher.tryOpen(value)?.toString();
    return json === undefined ? undefined : (JSON.parse(json) as unknown);
  });
}

/** What an event says of the options that differ, and what their columns then hold. */
export function changesOfOptions(
  saved: OpenOptions,
  next: OpenOptions,
  cipher: Cipher,
): { data: EndpointUpdate; values: Partial<StoredOptions> } {
  const data: Record<string, unknown> = {};
  const values: Record<string, unknown> = {};
  for (const [name, { sealed, history }] of EACH_OPTION) {
    const value = next[name];
    if (isDeepStrictEqual(value, saved[name])) continue;
    data[history?.field ?? name] = history ? history.keep(value) : value;
    values[name] = sealed && value !== null ? cipher.seal(JSON.stringify(value)) : value;
  }
  return { data, values };
}
