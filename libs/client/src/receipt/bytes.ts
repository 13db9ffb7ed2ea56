export type Bytes = Uint8Array<ArrayBuffer>;

/** Text is taken as UTF-8, and a number as one byte. */
export function concat(...parts: (Bytes | string | number)[]): Bytes {
  const encoder = new TextEncoder();
  const pieces = parts.map((part) =>
    typeof part === 'string' ? encoder.encode(part) : typeof part === 'number' ? Uint8Array.of(part) : part,
  );
  const joined = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    joined.set(piece, offset);
    offset += piece.length;
  }
  return joined;
}

export async function sha256(...parts: (Bytes | string | number)[]): Promise<Bytes> {
  return new Uint8Array(await crypto.subtle.digest('SHA-256', concat(...parts)));
}

export function toHex(bytes: Bytes): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function toBase64(bytes: Bytes): string {
  return btoa(String.fromCharCode(...bytes));
}

/** Null unless the text is the one way to write its bytes: `atob` alone ignores spaces and the last bits. */
export function fromBase64(text: string): Bytes | null {
  if (text.length % 4 !== 0 || !/^[A-Za-z0-9+/]*={0,2}$/.test(text)) return null;
  const binary = atob(text);
  return btoa(binary) === text ? Uint8Array.from(binary, (character) => character.charCodeAt(0)) : null;
}
