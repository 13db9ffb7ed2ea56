import { writeFileSync } from 'node:fs';
import { startTinyproxy } from '../../test/connecting/tinyproxy.js';
import { createTopic, startKafka } from '../../test/harness/index.js';
import { COMMANDS } from '../features/commands.js';
import { addHistory, type Feature, type Scene } from '../features/feature.js';
import { HISTORY, redrive } from '../features/history.js';
import { ONE_ENDPOINT, SENDING } from '../features/sending.js';
import { report, whole } from '../stage/report.js';
import { allSigned, type Stage } from '../stage/stage.js';
import { cpuMs, endedChildrenCpuMs, memoryMb } from '../stage/usage.js';
import { now } from '../stage/workload.js';

const LARGER = 10;
const RESET_PEAK_MEMORY = '5';
let jobs = 0;

async function time(scene: Scene, feature: Feature, size: number): Promise<string> {
  const { service, stage, database } = scene;
  const job = await feature.prepare(scene, size, `feature_${jobs++}`);
  await allSigned(database);
  const cpuSoFar = (): number => cpuMs(service.pid) + cpuMs(stage.postgresPid) + endedChildrenCpuMs();
  writeFileSync(`/proc/${service.pid}/clear_refs`, RESET_PEAK_MEMORY);
  const [cpuBefore, start] = [cpuSoFar(), now()];
  const peakMb = (await job()) ?? memoryMb(service.pid, 'VmHWM');
  return `${whole(now() - start)} ms, CPU ${whole(cpuSoFar() - cpuBefore)} ms, ${whole(peakMb)} MB`;
}

async function timeAll(stage: Stage, env: Record<string, string>, features: Feature[]): Promise<void> {
  const scene = { stage, ...(await stage.install(env)) };
  await addHistory(scene, 'warm_up', 3000);
  for (const feature of features) {
    if (feature.size === null) {
      report(feature.name, await time(scene, feature, 1));
      continue;
    }
    const [small, unit] = feature.size;
    const results = [await time(scene, feature, small), await time(scene, feature, small * LARGER)];
    report(`${feature.name}: ${whole(small)} and ${whole(small * LARGER)} ${unit}`, results.join('; '));
  }
  await stage.remove(scene);
}

/** Each feature through the interface that users call, on a small job and on a larger one. */
export async function features(stage: Stage): Promise<void> {
  await timeAll(stage, {}, [...COMMANDS, ONE_ENDPOINT, ...SENDING, ...HISTORY]);
  const proxy = await startTinyproxy('MaxClients 1000');
  const kafka = await startKafka();
  const topic = await createTopic({ brokers: `127.0.0.1:${kafka.port}` });
  await timeAll(stage, { EGRESS_PROXY: proxy.url, ...topic.env }, [
    { ...ONE_ENDPOINT, name: 'the proxy' },
    redrive(topic),
  ]);
  await Promise.all([kafka.stop(), proxy.stop()]);
}
