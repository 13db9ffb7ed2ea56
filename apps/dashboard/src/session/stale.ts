import { ApiError } from '#client/rest';

/** Whether a change was refused because what it was based on has changed since it was read. */
export function isStale(error: unknown): boolean {
  return error instanceof ApiError && error.status === 412;
}
