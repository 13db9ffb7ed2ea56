import type { Me } from '#client/rest';
import { createContext, use } from 'react';
import { may, type Ability } from './abilities.js';
import type { Clients } from './clients.js';

export interface Session extends Clients {
  me: Me;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('useSession is for components inside <SignedIn>.');
  return session;
}

export function useMay(ability: Ability): boolean {
  return may(useSession().me, ability);
}
