import type { Me, Role } from '#client/rest';

/** What the pages offer to each role. The server decides; this only keeps refused things out of sight. */
const ROLES_THAT_MAY = {
  /** Every account, the event log and rejected messages. */
  investigate: ['admin', 'support', 'auditor'],
  /** Test, retry, cancel, resend and recover. */
  resend: ['admin', 'support', 'account'],
  /** Pause and resume an account or an endpoint. */
  pause: ['admin', 'support', 'account'],
  /** Endpoints and the secret; whole URLs and receivers' responses. */
  configure: ['admin', 'account'],
  /** Keys and links; adding and closing accounts; rejected records, stuck batches and retries across accounts. */
  administer: ['admin'],
} satisfies Record<string, Role[]>;

export type Ability = keyof typeof ROLES_THAT_MAY;

export function may({ role, access }: Me, ability: Ability): boolean {
  return access === 'full' && ROLES_THAT_MAY[ability].some((allowed) => allowed === role);
}

export const ROLE_NAMES: Record<Role, string> = {
  admin: 'Admin',
  support: 'Support',
  auditor: 'Auditor',
  provisioner: 'Provisioner',
  producer: 'Producer',
  account: 'Account',
};
