import { checkCustomHeaders } from './custom-headers.js';
import { describeUrl, type WebhookUrl } from './webhook-url.js';

/** A URL and its extra headers, parsed once for all the attempts that go there. */
export class Target {
  readonly url: WebhookUrl;
  /** The path with its query. */
  readonly path: string;
  /** The request line and the header lines that every attempt shares. Null if an extra header cannot be sent safely. */
  readonly requestStart: string | null;
  readonly hasTraceparent: boolean;

  constructor(href: string, headers: Readonly<Record<string, string>> = {}) {
    // The URL parser escapes or drops every space, control character and non-ASCII character in these parts.
    const { host, pathname, search, username, password } = new URL(href);
    const entries = Object.entries(headers);
    const isGiven = (wanted: string): boolean => entries.some(([name]) => name.toLowerCase() === wanted);
    // A request has room for one Authorization header, and the one that was spelled out wins.
    if ((username !== '' || password !== '') && !isGiven('authorization')) {
      entries.push(['Authorization', `Basic ${percentDecode(`${username}:${password}`).toString('base64')}`]);
    }
    // Some firewalls take a request without this header for a robot's, and refuse it.
    if (!isGiven('accept')) entries.push(['Accept', '*/*']);

    this.hasTraceparent = isGiven('traceparent');
    this.path = pathname + search;
    const lines = [`POST ${this.path} HTTP/1.1`, `Host: ${host}`, 'Connection: keep-alive'];
    for (const [name, value] of entries) lines.push(`${name}: ${value}`);
    this.url = describeUrl(href);
    this.requestStart = checkCustomHeaders(headers).length === 0 ? `${lines.join('\r\n')}\r\n` : null;
  }
}

/** Unlike `decodeURIComponent`, this takes a password with a bare `%`, or with bytes that are not UTF-8. */
function percentDecode(text: string): Buffer {
  const bytes = text.replace(/%([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return Buffer.from(bytes, 'latin1');
}
