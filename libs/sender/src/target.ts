import { describeUrl, type WebhookUrl } from './webhook-url.js';

/** A URL and its extra headers, parsed once for all the attempts that go there. */
export class Target {
  readonly url: WebhookUrl;
  /** The path with its query. */
  readonly path: string;
  /** Names and values in turn, as undici takes them. */
  readonly headers: readonly string[];

  constructor(href: string, headers: Readonly<Record<string, string>> = {}) {
    const { pathname, search, username, password } = new URL(href);
    const entries = Object.entries(headers);
    // A request has room for one Authorization header, and the one that was spelled out wins.
    if ((username !== '' || password !== '') && !entries.some(([name]) => name.toLowerCase() === 'authorization')) {
      entries.push(['Authorization', `Basic ${percentDecode(`${username}:${password}`).toString('base64')}`]);
    }
    this.url = describeUrl(href);
    this.path = pathname + search;
    this.headers = entries.flat();
  }
}

/** Unlike `decodeURIComponent`, this takes a password with a bare `%`, or with bytes that are not UTF-8. */
function percentDecode(text: string): Buffer {
  const bytes = text.replace(/%([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return Buffer.from(bytes, 'latin1');
}
