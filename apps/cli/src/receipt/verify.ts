import { createReadStream } from 'node:fs';
import { MAX_RECEIPT_BYTES, ReceiptVerificationError, type VerifiedReceipt, verifyReceipt } from '#client/rest';
import { UsageFailure } from '../failure.js';
import { print, printable } from '../terminal.js';

interface VerifyOptions {
  publicKey: string[];
  witness?: string[];
  complete?: true;
}

/** Stops reading once it has more than a receipt may be, which is enough for the verifier to refuse it. */
async function readFile(path: string): Promise<Buffer> {
  const input: AsyncIterable<Buffer> = path === '-' ? process.stdin : createReadStream(path);
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of input) {
    chunks.push(chunk);
    if ((bytes += chunk.length) > MAX_RECEIPT_BYTES) break;
  }
  return Buffer.concat(chunks);
}

function describe({ summary, proves, doesNotProve, body, reshaped }: VerifiedReceipt): string[] {
  const section = (title: string, lines: string[]): string[] => ['', title, ...lines.map((line) => `  ${line}`)];
  return [
    `OK: ${summary}`,
    ...section('It proves:', proves),
    ...(body === null ? [] : section(reshaped ? 'The body, before it was reshaped:' : 'The body:', [body])),
    ...section('It does not prove:', doesNotProve),
  ];
}

export async function verifyReceiptFile(path: string, { publicKey, witness, complete }: VerifyOptions): Promise<void> {
  try {
    const verified = await verifyReceipt(await readFile(path), { publicKey, witnesses: witness });
    if (complete && !verified.complete) throw new ReceiptVerificationError('statement', verified.summary);
    await print(describe(verified).map(printable).join('\n'));
  } catch (error) {
    if (!(error instanceof ReceiptVerificationError)) throw error;
    if (error.reason === 'key') throw new UsageFailure(error.message);
    process.exitCode = 1;
    await print(`FAILED. ${printable(error.message)}`);
  }
}
