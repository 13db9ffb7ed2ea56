import { ApiError } from '#client/rest';

/** Thrown in place of a change whose route takes no condition, when a fresh read shows that it has been overtaken. */
export class StaleError extends Error {}

/** Whether a change was refused because what it was based on has changed since it was read. */
export function isStale(error: unknown): boolean {
  return error instanceof StaleError || (error instanceof ApiError && error.status === 412);
}
