/** What the API shows in place of a saved password. */
const MASK = '***';

function parse(text: string): URL | null {
  return URL.canParse(text.trim()) ? new URL(text.trim()) : null;
}

/** Whether `typed` has another scheme, host or port than `saved`. False while it is not yet a URL. */
export function leavesOrigin(saved: string, typed: string): boolean {
  const url = parse(typed);
  return url !== null && url.origin !== parse(saved)?.origin;
}

export function hasMaskedPassword(typed: string): boolean {
  return parse(typed)?.password === MASK;
}

export function withPassword(typed: string, password: string): string {
  const url = new URL(typed.trim());
  url.password = encodeURIComponent(password);
  return url.href;
}
