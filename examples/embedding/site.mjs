// A site that shows a customer's dashboard inside its own page.
// Start the service with DASHBOARD_FRAME_ANCESTORS=http://127.0.0.1:4000, and give this a provisioner key:
// PDFRELAY_URL=http://127.0.0.1:3000 PDFRELAY_API_KEY=… node site.mjs ACCOUNT_ID
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';

// A real site takes the account from the session of whoever is signed in, and never from the request.
const [accountId] = process.argv.slice(2);
const { PDFRELAY_URL, PDFRELAY_API_KEY, PORT = '4000', LINK_SECONDS = '900' } = process.env;
if (!PDFRELAY_URL || !PDFRELAY_API_KEY || !accountId) {
  console.error('Usage: PDFRELAY_URL=… PDFRELAY_API_KEY=… node site.mjs ACCOUNT_ID');
  process.exit(2);
}

const site = `http://127.0.0.1:${PORT}`;
const page = readFileSync(new URL('page.html', import.meta.url));

function makeLink() {
  return fetch(`${PDFRELAY_URL.replace(/\/$/, '')}/v1/accounts/${encodeURIComponent(accountId)}/dashboard-links`, {
    method: 'POST',
    headers: { authorization: `Bearer ${PDFRELAY_API_KEY}`, 'content-type': 'application/json' },
    body: JSON.stringify({
      embedded: true,
      theme: { mode: 'light', accent: '#0a7d5a' },
      return_url: site,
      expires_in_seconds: Number(LINK_SECONDS),
    }),
  });
}

createServer(async (request, response) => {
  if (request.method !== 'POST' || request.url !== '/webhooks-link') {
    return response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page);
  }
  try {
    const link = await makeLink();
    const body = await link.text();
    response.writeHead(link.status, { 'content-type': 'application/json', 'cache-control': 'no-store' }).end(body);
  } catch (error) {
    response.writeHead(502).end(`The webhook service did not answer: ${error.message}`);
  }
}).listen(Number(PORT), '127.0.0.1', () => console.log(`Open ${site}`));
