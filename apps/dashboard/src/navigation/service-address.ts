/** Where the service is, without a final slash. The server puts the path of PUBLIC_URL into the page's `<base>`. */
export const SERVICE_URL = document.baseURI.replace(/\/$/, '');

const prefix = new URL(document.baseURI).pathname;

/** What the address of every page starts with. Pages are served at the root too, and stay there if opened there. */
export const PAGES_PATH = `${location.pathname}/`.startsWith(prefix) ? prefix.slice(0, -1) || '/' : '/';

/** A setting of the server's, which it writes into the page. */
export function serverSetting(name: 'frame-ancestors' | 'staff-sign-in'): string | undefined {
  return document.querySelector<HTMLMetaElement>(`meta[name=${name}]`)?.content;
}
