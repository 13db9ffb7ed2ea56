import { ApiError } from '#client/rest';

/** Whether history cannot be read or proved. Trying again is no cure for that, so the page gives the API's own cause. */
export function isArchiveTrouble(error: Error): boolean {
  return error instanceof ApiError && error.status === 503 && /archive|segment|audit verify/.test(error.message);
}
