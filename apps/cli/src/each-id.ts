import { ApiError } from '#client/rest';
import { outliveReader } from './closed-output.js';
import { describeFailure, Failure } from './failure.js';
import { note, printable } from './terminal.js';

/** Acts on each id once. One that is refused is named, makes the exit status 1, and does not hold up the others. */
export async function forEachId<Result>(ids: string[], act: (id: string) => Promise<Result>): Promise<Result[]> {
  outliveReader();
  const results: Result[] = [];
  for (const id of new Set(ids)) {
    try {
      results.push(await act(id));
    } catch (error) {
      const concernsThisOne = error instanceof ApiError && [400, 404, 409, 410].includes(error.status);
      if (!concernsThisOne && !(error instanceof Failure)) throw error;
      note(`error: ${printable(id)}: ${describeFailure(error)}`);
      process.exitCode = 1;
    }
  }
  return results;
}
