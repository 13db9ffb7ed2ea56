import type { Client } from '#client/rest';
import type { UseQueryResult } from '@tanstack/react-query';
import { useRead } from './requests.js';
import { useWrite, type Write } from './use-write.js';

export type Run = { dry_run: true } | { dry_run?: undefined; as_of: string | undefined };

interface CountedOptions<Result> {
  /** Names the action and everything that it depends on. */
  key: readonly unknown[];
  call: (client: Client, run: Run) => Promise<Result>;
  onDone: (result: Result) => void;
  /** False while the form is incomplete. */
  enabled?: boolean;
}

/** A bulk action and its dry run. The action carries the dry run's `as_of`, so it acts on what was counted. */
export function useCounted<Result extends { as_of?: string }>({
  key,
  call,
  onDone,
  enabled,
}: CountedOptions<Result>): {
  preview: UseQueryResult<Result>;
  write: Write<Result, void>;
} {
  const preview = useRead(['count', ...key], (client) => call(client, { dry_run: true }), { once: true, enabled });
  const write = useWrite((client) => call(client, { as_of: preview.data?.as_of }), onDone);
  return { preview, write };
}
