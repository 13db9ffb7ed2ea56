import { sha256Hex } from '#platform';

/**
 * What receivers commonly answer. Such an answer gets no row in `responses`, since the digest in its event says which it
 * was. Stored history relies on this list, so nothing may ever leave it.
 */
const STOCK_ANSWERS = [
  'ok',
  'OK',
  'Ok',
  'Accepted',
  'success',
  'true',
  'null',
  '{}',
  '{"ok":true}',
  '{"success":true}',
  '{"received":true}',
  '{"status":"ok"}',
  '{"status":"success"}',
];

const BY_DIGEST = new Map(STOCK_ANSWERS.flatMap((text) => [text, `${text}\n`]).map((text) => [sha256Hex(text), text]));

export function stockAnswerOf(sha256: string | undefined): string | undefined {
  return sha256 === undefined ? undefined : BY_DIGEST.get(sha256);
}
