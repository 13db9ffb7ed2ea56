import type { NewDashboardLink } from '#client/rest';
import { connect } from '../connection.js';
import { printResult, type SharedOptions } from '../options.js';
import { shortTime } from '../table.js';
import { note } from '../terminal.js';

type LinkOptions = SharedOptions &
  Pick<NewDashboardLink, 'name' | 'access' | 'embedded'> &
  NonNullable<NewDashboardLink['theme']> & { expires?: string; returnUrl?: string };

/** Standard output gets the URL alone, so that a script can capture it. */
export async function createLink(account: string, options: LinkOptions): Promise<void> {
  const { name, access, embedded, mode, accent, expires, returnUrl } = options;
  const link = await connect(options).createDashboardLink(account, {
    name,
    access,
    embedded,
    theme: { mode, accent },
    return_url: returnUrl,
    expires_in_seconds: expires === undefined ? undefined : Math.ceil((Date.parse(expires) - Date.now()) / 1000),
  });
  if (!options.json) note(`Created ${link.id}, which works until ${shortTime(link.expires_at)}:`);
  await printResult(options, link, link.url);
}
