// npm install express
// PDFRELAY_WEBHOOK_SECRET=whsec_... node express-receiver.mjs
import { createHmac, timingSafeEqual } from 'node:crypto';
import express from 'express';

// Set the second one only while you rotate the secret.
const secrets = [process.env.PDFRELAY_WEBHOOK_SECRET, process.env.PDFRELAY_WEBHOOK_PREVIOUS_SECRET].filter(Boolean);
if (secrets.length === 0) throw new Error('Set PDFRELAY_WEBHOOK_SECRET');

function isGenuine(body, signature) {
  // timingSafeEqual throws when the lengths differ.
  if (!Buffer.isBuffer(body) || !/^[0-9a-f]{64}$/.test(signature ?? '')) return false;
  return secrets.some((secret) =>
    timingSafeEqual(Buffer.from(signature, 'hex'), createHmac('sha256', secret).update(body).digest()),
  );
}

// In production, keep these in your database.
const handled = new Set();

function isRepeat(req) {
  const ids = [req.get('webhook-id'), req.get('X-PdfRelay-Dedup-Key')].filter(Boolean);
  if (ids.some((id) => handled.has(id))) return true;
  for (const id of ids) handled.add(id);
  return false;
}

const app = express();

app.post('/webhooks/pdfrelay', express.raw({ type: 'application/json' }), (req, res) => {
  if (!isGenuine(req.body, req.get('X-PdfRelay-Signature'))) return res.sendStatus(401);
  res.sendStatus(200);

  // Answer first, work afterwards. A webhook can arrive twice.
  if (isRepeat(req)) return;
  const { event, data } = JSON.parse(req.body);
  console.log(req.get('webhook-id'), event, data.job_id ?? data.batch_id);
});

const server = app.listen(process.env.PORT ?? 4000, process.env.HOST ?? '127.0.0.1', (error) => {
  if (error) throw error;
  console.log(`Listening on port ${server.address().port}`);
});
