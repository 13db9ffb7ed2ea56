import * as is from './formats.js';
import type { Variables } from './variables.js';

/** The roles that open the dashboard for every account. Each may do all that the later ones may. */
export const STAFF_ROLES = ['admin', 'support', 'auditor'] as const;
export type StaffRole = (typeof STAFF_ROLES)[number];

export interface OidcSettings {
  issuer: string;
  clientId: string;
  clientSecret: string;
  roles: { group: string; role: StaffRole }[];
}

/** Only TLS vouches for what the provider says of a person. */
const issuerUrl: is.Format<string> = {
  mustBe: 'an https URL (or http on localhost)',
  parse: (value) =>
    /^(https:|http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(\/|$))/i.test(value)
      ? is.httpUrl.parse(value)
      : undefined,
};

const groupAndRole: is.Format<OidcSettings['roles'][number]> = {
  mustBe: `a group, "=" and one of ${STAFF_ROLES.join(', ')}, like webhooks-admins=admin`,
  parse: (value) => {
    const [, group, name = ''] = /^(.*\S)\s*=\s*(\w+)$/.exec(value) ?? [];
    const role = is.oneOf(STAFF_ROLES).parse(name);
    return group && role ? { group, role } : undefined;
  },
};

export function readOidc(env: Variables): OidcSettings | null {
  const given = ['OIDC_ISSUER', 'OIDC_CLIENT_ID', 'OIDC_CLIENT_SECRET', 'OIDC_ROLES'].find((name) =>
    env.optional(name, is.text),
  );
  if (!given) return null;
  return {
    issuer: env.required('OIDC_ISSUER', issuerUrl, given),
    clientId: env.required('OIDC_CLIENT_ID', is.text, given),
    clientSecret: env.required('OIDC_CLIENT_SECRET', is.text, given),
    roles: env.required('OIDC_ROLES', is.listOf(groupAndRole), given),
  };
}
