export const NOT_AN_ORIGIN = 'This is not a host name or an http or https URL.';

/** The origin of a URL, or of a host name, which is taken to be `https`. Undefined for anything else. */
export function originOf(text: string): string | undefined {
  const url = text.includes('://') ? text.trim() : `https://${text.trim()}`;
  return /^https?:\/\/\S+$/i.test(url) && URL.canParse(url) ? new URL(url).origin : undefined;
}
