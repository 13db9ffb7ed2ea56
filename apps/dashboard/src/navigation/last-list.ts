import { useEffect } from 'react';
import { useLocation } from 'react-router';
import { withStorage } from '../session/storage.js';

const itemFor = (path: string): string => `pdfrelay-webhooks.filters:${path}`;

/** Notes the filters of the list on the page, for `lastList`. */
export function useRememberedList(path: string): void {
  const { search } = useLocation();
  useEffect(() => {
    withStorage('sessionStorage', (storage) => storage.setItem(itemFor(path), search));
  }, [path, search]);
}

/** A list's address with the filters that it last had in this tab, however many pages were opened since. */
export function lastList(path: string): string {
  return path + (withStorage('sessionStorage', (storage) => storage.getItem(itemFor(path))) ?? '');
}
