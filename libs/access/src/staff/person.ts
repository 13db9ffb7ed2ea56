import { STAFF_ROLES, type OidcSettings, type StaffRole } from '#platform';

const LONGEST_NAME = 256;

export type Claims = Readonly<Record<string, unknown>> & { sub: string };

/** Null if the provider sent no such claim, which is its set-up's fault and not the person's. */
export function groupsOf({ groups }: Claims): unknown[] | null {
  return groups === undefined || groups === null ? null : [groups].flat();
}

/** Someone in several listed groups gets the strongest of their roles. */
export function roleOf(groups: readonly unknown[], roles: OidcSettings['roles']): StaffRole | undefined {
  return STAFF_ROLES.find((wanted) => roles.some(({ group, role }) => role === wanted && groups.includes(group)));
}

/** People can often change their own `name`, so their address stands beside it and is never the part that is cut. */
export function nameOf({ name, email, preferred_username, sub }: Claims): string {
  const address = [email, preferred_username, sub].map(oneLine).find(Boolean) ?? '';
  const tail = ` <${cut(address, LONGEST_NAME / 2)}>`;
  return oneLine(name) ? cut(oneLine(name), LONGEST_NAME - tail.length) + tail : cut(address, LONGEST_NAME);
}

function oneLine(claim: unknown): string {
  return typeof claim === 'string' ? claim.replaceAll(/[\s\p{Cc}]+/gu, ' ').trim() : '';
}

function cut(text: string, length: number): string {
  return text.slice(0, length).toWellFormed();
}
