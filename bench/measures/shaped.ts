import { percent, progress, report, whole } from '../stage/report.js';
import type { Stage } from '../stage/stage.js';
import { median } from '../stage/workload.js';
import { ACCOUNTS, byHttp, httpRate } from './throughput.js';

/** Every message passes the filter, and the template's result is about as long as the body. */
const OPTIONS = {
  filter: { 'data.pages': { $gt: 1 }, 'data.status': 'completed' },
  template: {
    type: '{{event}}',
    summary: 'Job {{data.job_id}} made {{data.pages}} pages at {{timestamp}}',
    file: { url: '{{data.download_url}}', bytes: '{{data.size_bytes}}' },
  },
};

async function withOptions(stage: Stage): Promise<number> {
  const installation = await stage.install();
  await installation.service.addAccounts(ACCOUNTS, `${stage.origin}/ok`, OPTIONS);
  return httpRate(stage, installation).finally(() => stage.remove(installation));
}

export async function shaped(stage: Stage): Promise<void> {
  const plain: number[] = [];
  const rates: number[] = [];
  for (let round = 1; round <= 3; round++) {
    progress(`round ${round}: plain, then with a filter and a template`);
    plain.push(await byHttp(stage));
    rates.push(await withOptions(stage));
  }
  const share = `${percent(median(rates) / median(plain))} of plain (${plain.map(whole).join('; ')})`;
  report(
    '50,000 messages, with a filter and a template on every endpoint',
    `${whole(median(rates))} a second (${rates.map(whole).join('; ')}), ${share}`,
  );
}
