/** What follows a scheme: any user and password, the host and port, and the rest. */
const WITHIN_TEXT = /:\/\/(?:[^\s/?#]*@)?([^\s/?#]*)([/?#]\S*)?/g;
/** A value that begins as a URL with a path is one to its end, even if a space in it was not encoded. */
const WHOLE_VALUE = /^(\s*[a-z][a-z\d+.-]*:\/\/[^\s/?#]*[/?#]).+/is;

function hideInText(text: string): string {
  return text
    .replace(WHOLE_VALUE, '$1')
    .replace(WITHIN_TEXT, (_, host: string, rest?: string) => `://${host}${rest ? '/***' : ''}`);
}

/** A copy of a JSON value in which every URL, in a text or a field's name, ends after its origin. */
export function hideUrls(value: unknown): unknown {
  if (typeof value === 'string') return hideInText(value);
  if (Array.isArray(value)) return value.map(hideUrls);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [hideInText(name), hideUrls(inner)]));
}
