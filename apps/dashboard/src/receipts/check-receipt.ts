import { MAX_RECEIPT_BYTES, ReceiptVerificationError, verifyReceipt, type VerifiedReceipt } from '#client/rest';

/** What the person at the page brings. The keys are as they were typed. */
export interface Evidence {
  file: File | null;
  publicKey: string;
  witnesses: string;
}

/** `unchecked` says nothing about the receipt: the check itself could not be made. */
export type Verdict = { is: 'genuine'; receipt: VerifiedReceipt } | { is: 'refused' | 'unchecked'; why: string };

export async function checkReceipt({ file, publicKey, witnesses }: Evidence): Promise<Verdict> {
  if (!file) return { is: 'unchecked', why: 'Drop a receipt on this page, or choose its file.' };
  if (file.size > MAX_RECEIPT_BYTES) return { is: 'refused', why: 'The file is far too large to be a receipt.' };
  if (publicKey.trim().startsWith('whpk_')) {
    return { is: 'unchecked', why: 'A whpk_ key verifies webhooks. A receipt takes the key that signs checkpoints.' };
  }
  try {
    const trust = { publicKey, witnesses: witnesses.split(/[\s,]+/).filter(Boolean) };
    return { is: 'genuine', receipt: await verifyReceipt(new Uint8Array(await file.arrayBuffer()), trust) };
  } catch (error) {
    if (!(error instanceof ReceiptVerificationError)) {
      return { is: 'unchecked', why: `${file.name} could not be read. Choose it again. (${String(error)})` };
    }
    return {
      is: error.reason === 'key' || error.reason === 'unsupported' ? 'unchecked' : 'refused',
      why: error.message,
    };
  }
}
