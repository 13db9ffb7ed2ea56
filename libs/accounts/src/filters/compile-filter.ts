import { FILTER_OPERATORS, type Filter } from './check-filter.js';

/** Whether a webhook's parsed body passes a filter. */
export type Passes = (body: unknown) => boolean;

let loading: Promise<(filter: Filter) => Passes> | undefined;

/** sift gets only the named operators, so not even a filter that skipped `filterProblem` can run code or a pattern. */
async function loadSift(): Promise<(filter: Filter) => Passes> {
  const { default: sift } = await import('sift');
  const operations = Object.fromEntries(FILTER_OPERATORS.map((name) => [name, sift[name]]));
  return (filter) => sift.createQueryTester<unknown>(filter, { operations });
}

export async function compileFilter(filter: Filter): Promise<Passes> {
  return (await (loading ??= loadSift()))(filter);
}
