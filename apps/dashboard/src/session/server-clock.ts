/** A `Date` header has whole seconds and takes time to arrive, so a smaller difference says nothing. */
const NOTICED_FROM_MS = 2000;

let offsetMs = 0;

/** A time of the browser's on the server's clock, so that a browser whose clock is wrong shows right ages. */
export function onServerClock(browserMs: number): number {
  return browserMs + offsetMs;
}

export function serverNow(): number {
  return onServerClock(Date.now());
}

export const fetchNotingTime: typeof fetch = async (...request) => {
  const response = await fetch(...request);
  const difference = Date.parse(response.headers.get('date') ?? '') - Date.now();
  if (!Number.isNaN(difference)) offsetMs = Math.abs(difference) > NOTICED_FROM_MS ? difference : 0;
  return response;
};
