import { Catalogue } from '#event-types/pure';
import { percent, report } from '../stage/report.js';
import { allStored, type Stage } from '../stage/stage.js';
import { median, now } from '../stage/workload.js';
import { installWithAccounts, warmRun } from './throughput.js';

const CHECKS = 400_000;
const PAIRS = 3;

/** In microseconds, over the four types in turn, on data that JSON.parse has made. */
async function timeOneCheck(): Promise<number> {
  const types = await new Catalogue().withChecks();
  const samples = types.catalogue.all.flatMap(({ name, example, publishable }) =>
    publishable ? { name, data: JSON.parse(JSON.stringify(example)) as typeof example } : [],
  );
  const start = now();
  for (let done = 0; done < CHECKS; done += samples.length) {
    for (const { name, data } of samples) if (types.misfits(name, data).length > 0) throw new Error(`${name} misfits`);
  }
  return ((now() - start) * 1000) / CHECKS;
}

/** What checking the built-in schemas costs the plain path. Runs differ by more than that, so it is also timed alone. */
export async function schemas(stage: Stage): Promise<void> {
  const installation = await installWithAccounts(stage);
  const { service, database } = installation;
  const cpuWith = async (schema: null | undefined): Promise<number> => {
    await service.request(
      'PUT',
      '/v1/event-types/job.completed',
      JSON.stringify({ description: 'Done.', schema, breaking: true }),
    );
    const { cpuUs } = await warmRun(stage, service.pid, (arrays) => service.publish(arrays), allStored(database));
    return cpuUs.server;
  };
  const [checked, unchecked]: [number[], number[]] = [[], []];
  for (let pair = 0; pair < PAIRS; pair++) {
    unchecked.push(await cpuWith(null));
    checked.push(await cpuWith(undefined));
  }
  await stage.remove(installation);

  const [checkUs, withUs, withoutUs] = [await timeOneCheck(), median(checked), median(unchecked)];
  report(
    "The server's CPU for a delivery, with and without its schema",
    `${withUs.toFixed(1)} and ${withoutUs.toFixed(1)} µs`,
  );
  report('One check of a built-in schema', `${checkUs.toFixed(2)} µs, ${percent(checkUs / withoutUs)} of a delivery`);
}
