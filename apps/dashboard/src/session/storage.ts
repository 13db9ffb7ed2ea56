/** Some browsers refuse storage to a framed page. Reads then find nothing, and writes are dropped. */
export function withStorage<Result>(
  name: 'sessionStorage' | 'localStorage',
  work: (storage: Storage) => Result,
): Result | undefined {
  try {
    return work(window[name]);
  } catch {
    return undefined;
  }
}
