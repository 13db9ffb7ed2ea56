/** The key in use, and how it got here, which decides what to advise when it stops working. */
export interface Credential {
  key: string;
  from: 'link' | 'form';
}

/** Anything else cannot be sent in a header. */
export function looksLikeKey(text: string): boolean {
  return /^[!-~]([ -~]*[!-~])?$/.test(text);
}
