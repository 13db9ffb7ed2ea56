import type { NewMessage } from '#client/rest';
import { VERSION } from '#platform/pure';
import { ownCommandLine, shellLine } from '../shell.js';
import { styled } from '../terminal.js';

const ACCOUNT = 'acct_demo';

export interface BannerFacts {
  url: string;
  publicUrl: string;
  dataDir: string;
  /** Null when this process serves no API. */
  adminKey: string | null;
  listenPort: number;
  /** New at each start, so that the message is no duplicate of the last start's. */
  jobId: string;
}

/** What an embedded server says to the person who started it. A production server never prints a key. */
export function banner(facts: BannerFacts): string {
  const notice = `
${styled('bold', `pdfRelay Webhooks ${VERSION}`)} is running at ${facts.url}

  Embedded mode is not for production: it runs in this one process, and keeps its keys beside its data.
  Both are in ${facts.dataDir}. Set DATABASE_URL to use a Postgres server.
`;
  return facts.adminKey === null ? notice : notice + firstSteps(facts, facts.adminKey);
}

function firstSteps({ url, publicUrl, listenPort, jobId }: BannerFacts, key: string): string {
  const message: NewMessage = {
    event: 'job.completed',
    account_id: ACCOUNT,
    webhook_url: `http://127.0.0.1:${listenPort}/`,
    data: { job_id: jobId, status: 'completed', pages: 3 },
  };
  const listen = ownCommandLine('listen', '--port', `${listenPort}`, '--account', ACCOUNT, '--url', url, '--key', key);
  const headers = ['-H', `Authorization: Bearer ${key}`, '-H', 'Content-Type: application/json'];
  const curl = shellLine('curl', `${url}/v1/messages`, ...headers, '-d', JSON.stringify(message));
  return `
  Admin key   ${key}
  Dashboard   ${publicUrl}/#token=${encodeURIComponent(key)}
  API docs    ${publicUrl}/docs

For a first webhook, start a receiver in a second terminal:

  ${styled('cyan', listen)}

Then publish a message from a third. To send another, change its job_id: a repeat counts as a duplicate.

  ${styled('cyan', curl)}
`;
}
