import type { Endpoint } from '#client/rest';

export type Kind = Endpoint['type'];

export const KINDS: Record<Kind, { label: string; hint: string }> = {
  webhook: { label: 'Webhook', hint: 'A signed POST to your own server.' },
  slack: { label: 'Slack', hint: 'A readable message, to the URL of an incoming webhook.' },
  teams: { label: 'Microsoft Teams', hint: 'A readable card, to the URL of a workflow.' },
  sqs: { label: 'Amazon SQS', hint: 'One message for each webhook, to the URL of a queue.' },
  s3: { label: 'Amazon S3', hint: 'One object for each webhook, under the URL of a bucket and any prefix.' },
};

export const needsAws = (kind: Kind): boolean => kind === 'sqs' || kind === 's3';

/** Matched against the host and path. Other workflows than Teams' have the last kind of URL too. */
const SIGNS: [sign: RegExp, kind: Kind, sure: boolean][] = [
  [/^hooks\.slack(-gov)?\.com\/services\//, 'slack', true],
  [/^[^/]+\.webhook\.office\.com\//, 'teams', true],
  [/^sqs(-fips)?\.[\w-]+\.amazonaws\.com(\.cn)?\//, 'sqs', true],
  [/^([^/]+\.)?s3([.-][\w-]+){0,2}\.amazonaws\.com(\.cn)?\//, 's3', true],
  [/^[^/]+\.(logic\.azure|api\.powerplatform)\.com\/.*workflows\//, 'teams', false],
];

/** What a pasted URL looks like, with the AWS region that it names. */
export function suggestKind(typed: string): { kind: Kind; sure: boolean; region: string } | undefined {
  if (!URL.canParse(typed.trim())) return undefined;
  const { hostname, pathname } = new URL(typed.trim());
  const found = SIGNS.find(([sign]) => sign.test(hostname + pathname));
  const region = /[.-]([a-z]{2}(-gov)?-[a-z]+-\d+)\.amazonaws\./.exec(hostname)?.[1] ?? '';
  return found && { kind: found[1], sure: found[2], region };
}
