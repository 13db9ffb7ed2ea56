import type { Me } from '#client/rest';
import { useEffect } from 'react';
import { useNavigate } from 'react-router';
import { createClients } from '../session/clients.js';
import type { Credential } from '../session/credential.js';
import { getCredential, setCredential } from '../session/current-credential.js';
import { serverNow } from '../session/server-clock.js';
import { MINUTE } from '../text/format.js';
import { isFramed, onKeyFromFramingPage, tellFramingPage } from './framing-page.js';
import { lookOf } from './look.js';

/** A hidden tab runs its timers once a minute. */
const NOTICE_MS = 2 * MINUTE;
const ASK_AGAIN_MS = 15_000;
const SOONEST_MS = 1000;

/** In an embedded frame, asks the framing page for a new key before this one ends, until one that works has come. */
export function useRenewal(credential: Credential, me: Me | undefined, hasExpired: boolean): void {
  const navigate = useNavigate();
  const renews = isFramed && lookOf(credential).embedded;
  const expiresAt = me?.expires_at ?? null;

  useEffect(() => {
    if (!renews || (expiresAt === null && !hasExpired)) return;
    const ask = (): void => {
      tellFramingPage({ type: 'pdfrelay-webhooks:expiring', expires_at: expiresAt });
      timer = setTimeout(ask, ASK_AGAIN_MS);
    };
    const leftMs = expiresAt === null || hasExpired ? 0 : Date.parse(expiresAt) - serverNow();
    let timer = setTimeout(ask, Math.max(leftMs - NOTICE_MS, leftMs / 2, SOONEST_MS));
    return () => clearTimeout(timer);
  }, [renews, expiresAt, hasExpired]);

  useEffect(() => {
    if (!renews) return;
    const take = async (key: string): Promise<void> => {
      const next = await createClients(key).client.getMe();
      if (next.account_id === null) throw new Error('It is not the token of a dashboard link.');
      if (getCredential() !== credential) return;
      const goesOn = next.account_id === me?.account_id && next.access === me.access;
      if (me && next.account_id !== me.account_id) void navigate('/', { replace: true });
      setCredential({ ...credential, key, firstKey: goesOn ? (credential.firstKey ?? credential.key) : undefined });
    };
    return onKeyFromFramingPage((key) => {
      take(key).catch((error: unknown) => console.error('The key from the framing page was not taken.', error));
    });
  }, [renews, credential, me, navigate]);
}
