/** The key in use, and how it got here, which decides what to advise when it stops working. */
export interface Credential {
  key: string;
  from: 'link' | 'form' | 'company';
  /** What else the link's fragment held, for `lookOf`. */
  look?: string;
  /** The first of a line of keys that the framing page has renewed. The pages stay as they are along it. */
  firstKey?: string;
}

/** Anything else cannot be sent in a header. */
export function looksLikeKey(text: string): boolean {
  return /^[!-~]([ -~]*[!-~])?$/.test(text);
}
