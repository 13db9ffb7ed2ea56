/** What an event says that a stored value, which erasure may remove, must hash to. */
export type Digest =
  | { kind: 'body'; messageId: string; sha256: string; urlSha256: string | undefined }
  | { kind: 'response'; messageId: string; deliveryId: string; number: number; sha256: string }
  | { kind: 'raw'; messageId: string; sha256: string };
