import type { FieldError } from '#platform/pure';
import { templateProblem } from '../template/template-problem.js';
import type { AwsCredentials, Kind } from './kind.js';
import { s3 } from './s3.js';
import { slack } from './slack.js';
import { sqs } from './sqs.js';
import { teams } from './teams.js';
import { webhook } from './webhook.js';

export const DESTINATION_TYPES = ['webhook', 'slack', 'teams', 'sqs', 's3'] as const;
export type DestinationType = (typeof DESTINATION_TYPES)[number];

export const KINDS: Record<DestinationType, Kind> = { webhook, slack, teams, sqs, s3 };

export interface KindSettings {
  type: DestinationType;
  /** A JSON value, or null for none. */
  template: unknown;
  aws: AwsCredentials | null;
}

/** What is wrong with an endpoint's settings for its kind. `url` has passed `parseWebhookUrl`, or is null in a preview. */
export function checkKind({ type, template, aws, url }: KindSettings & { url: string | null }): FieldError[] {
  const kind = KINDS[type];
  const errors = url === null ? [] : (kind.check?.(new URL(url), aws) ?? []);
  const isNoObject = typeof template !== 'object' || Array.isArray(template);
  const message = kind.compose && isNoObject ? `must be a JSON object for ${type}` : templateProblem(template);
  return message === null ? errors : [...errors, { field: 'template', message }];
}
