import type { Api, RequestOptions } from './server.js';
import { waitFor } from './wait-for.js';

/** Values by series, without the prefix `pdfrelay_`: `queue_depth{state="ready"}`. */
export type Samples = Record<string, number>;

export async function scrape(api: Api, options?: RequestOptions): Promise<Samples> {
  const { status, body } = await api.get<string>('/metrics', options);
  if (status !== 200) throw new Error(`/metrics answered ${status}`);
  return Object.fromEntries(
    [...body.matchAll(/^pdfrelay_(\S+) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]),
  );
}

export async function waitForMetric(api: Api, series: string, value: number): Promise<void> {
  await waitFor(async () => (await scrape(api))[series] === value, { what: `${series} to be ${value}` });
}
