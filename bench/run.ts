import { cpus, totalmem } from 'node:os';
import { cleanUp, sql } from '../test/harness/index.js';
import { archive, archiveSteady } from './measures/archive.js';
import { busyCustomer } from './measures/busy-customer.js';
import { counter, embedded, idle, slowReceivers } from './measures/capacity.js';
import { features } from './measures/features.js';
import { history } from './measures/history.js';
import { burst, hanging, latency, lateness } from './measures/latency.js';
import { ordered } from './measures/ordered.js';
import { origins } from './measures/origins.js';
import { outage, outageApart, outageHttps, outageNew } from './measures/outage.js';
import { overview } from './measures/overview.js';
import { recover } from './measures/recover.js';
import { schemas } from './measures/schemas.js';
import { shaped } from './measures/shaped.js';
import { https, httpsKept, lightLoad, quickSingly, singly, splitRoles } from './measures/singly.js';
import { storage } from './measures/storage.js';
import { quick, throughput } from './measures/throughput.js';
import { upgrade } from './measures/upgrade.js';
import { progress } from './stage/report.js';
import { Stage } from './stage/stage.js';

const MAIN = { https, 'https-kept': httpsKept, origins, singly, storage, throughput, features };
const STANDARD = {
  ...MAIN,
  schemas,
  shaped,
  split: splitRoles,
  light: lightLoad,
  latency,
  hanging,
  outage,
  'outage-https': outageHttps,
  burst,
  ordered,
  busy: busyCustomer,
  slow: slowReceivers,
  lateness,
  idle,
  embedded,
  counter,
  history,
  upgrade,
  overview,
  recover,
  archive,
  'archive-steady': archiveSteady,
};
const MEASURES = new Map(
  Object.entries({
    ...STANDARD,
    quick,
    'quick-singly': quickSingly,
    'outage-new': outageNew,
    'outage-apart': outageApart,
  }),
);

const asked = process.argv.slice(2).flatMap((name) => (name === 'main' ? Object.keys(MAIN) : name));
const names = asked.length > 0 ? asked : Object.keys(STANDARD);
if (!names.every((name) => MEASURES.has(name))) {
  console.error(`Usage: npm run bench [-- MEASURE...]\nMeasures: main, ${[...MEASURES.keys()].join(', ')}`);
  process.exit(2);
}

try {
  const stage = await Stage.start();
  const [{ server_version }] = await sql(stage.postgresUrl, 'SHOW server_version');
  const machine = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  console.log(
    `${machine}, Node ${process.versions.node}, Postgres ${server_version}\n\n| measure | result |\n|---|---|`,
  );
  for (const name of names) {
    progress(`${name} …`);
    await MEASURES.get(name)?.(stage);
  }
} finally {
  await cleanUp();
}
