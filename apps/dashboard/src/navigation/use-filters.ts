import { useParams, useSearchParams } from 'react-router';
import type { Filters } from './paths.js';

export interface UrlFilters {
  get: (name: string) => string | undefined;
  /** The value if it is one of `allowed`: an address can be typed by hand. */
  oneOf: <Value extends string>(name: string, allowed: readonly Value[]) => Value | undefined;
  /** An empty value removes its filter. Any change goes back to the first page. */
  set: (changes: Filters, options?: { replace: boolean }) => void;
  clear: () => void;
}

/** Filters live in the address, so that a view can be reloaded, shared and gone back to. */
export function useFilters(): UrlFilters {
  const [params, setParams] = useSearchParams();
  return {
    get: (name) => params.get(name)?.trim() || undefined,
    oneOf: (name, allowed) => allowed.find((value) => value === params.get(name)),
    set: (changes, options) => {
      // The router's copy lags the address until it has rendered, which would lose the first of two quick changes.
      const next = new URLSearchParams(location.search);
      next.delete('cursor');
      for (const [name, value] of Object.entries(changes)) {
        if (value) next.set(name, value);
        else next.delete(name);
      }
      setParams(next, options);
    },
    clear: () => setParams({}),
  };
}

export function usePathId(name: 'account' | 'id'): string {
  const id = useParams()[name];
  if (id === undefined) throw new Error(`This route has no :${name}.`);
  return id;
}
