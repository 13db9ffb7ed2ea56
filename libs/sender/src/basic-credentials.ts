/** The user name and password of a URL as the value of an `Authorization` header, or null if it has neither. */
export function basicCredentials({ username, password }: URL): string | null {
  if (username === '' && password === '') return null;
  return `Basic ${percentDecode(`${username}:${password}`).toString('base64')}`;
}

/** Unlike `decodeURIComponent`, this takes a password with a bare `%`, or with bytes that are not UTF-8. */
export function percentDecode(text: string): Buffer {
  const bytes = text.replace(/%([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return Buffer.from(bytes, 'latin1');
}
