import { fromUuid, type Cipher, type Session } from '#platform';
import { showTls } from '../credentials/show-credentials.js';
import { INITIAL_OPTIONS, openOptions } from '../options/stored-options.js';

const SELECT_TLS = `
  SELECT e.id, e.account_id, e.origin, e.tls FROM endpoints AS e JOIN accounts AS a ON a.id = e.account_id
  WHERE e.tls IS NOT NULL AND e.enabled AND a.alert_emails IS NOT NULL`;

export interface WatchedCertificate {
  accountId: string;
  endpointId: string;
  origin: string;
  certificate: 'client' | 'authority';
  expiresAt: Date;
}

/** The certificates of the enabled endpoints of accounts that have alert addresses. */
export async function readWatchedCertificates(session: Session, cipher: Cipher): Promise<WatchedCertificate[]> {
  const rows = await session.query<{ id: string; account_id: string; origin: string; tls: Buffer }>(SELECT_TLS);
  return rows.flatMap(({ id, account_id: accountId, origin, tls }) => {
    const shown = showTls(openOptions({ ...INITIAL_OPTIONS, tls }, cipher).tls);
    const endpoint = { accountId, endpointId: fromUuid('ep', id), origin };
    return (['client', 'authority'] as const).flatMap((certificate) => {
      const expiresAt = (certificate === 'client' ? shown : shown?.authority)?.expires_at;
      return expiresAt ? { ...endpoint, certificate, expiresAt } : [];
    });
  });
}
