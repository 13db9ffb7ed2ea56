import type { Endpoint, EndpointChanges } from '#client/rest';
import {
  isObject,
  parseJson,
  toConditions,
  toFilter,
  type Condition,
  type FieldTypes,
  type Filter,
} from './conditions.js';
import { needsAws, suggestKind, type Kind } from './kinds.js';
import { useFieldTypes } from './use-field-types.js';

export type AwsDraft = Required<NonNullable<EndpointChanges['aws']>>;

/** What has been touched. A filter is the builder's lines, or JSON text. */
export interface ShapingDrafts {
  filter?: Condition[] | string;
  type?: Kind;
  template?: string;
  aws?: Partial<AwsDraft>;
}

/** What the form shows of an endpoint's filter and kind, and what it would save. */
export interface Shaping extends Required<ShapingDrafts> {
  aws: AwsDraft;
  keepsAwsSecret: boolean;
  fieldTypes: FieldTypes;
  /** Another kind that the URL may be. */
  offered: Kind | undefined;
  problems: { filter?: string; template?: string };
  values: { filter: Filter | null; type: Kind; template: EndpointChanges['template']; aws: EndpointChanges['aws'] };
}

interface Form {
  account: string;
  opened: Endpoint | undefined;
  url: string;
  moved: boolean;
  events: string[];
}

export function asJson(value: unknown): string {
  return value === null || value === undefined ? '' : JSON.stringify(value, null, 2);
}

/** A string says what is wrong. */
function readFilter(draft: Condition[] | string, types: FieldTypes): Filter | null | string {
  if (typeof draft !== 'string') return toFilter(draft, types);
  if (draft.trim() === '') return null;
  const parsed = parseJson(draft);
  return isObject(parsed) ? parsed : 'This is not a JSON object. Names and text need straight double quotes.';
}

export function useShaping(typed: ShapingDrafts, { account, opened, url, moved, events }: Form): Shaping {
  const savedFilter = opened?.filter ?? null;
  const fieldTypes = useFieldTypes(account, events, typed.filter !== undefined || savedFilter !== null);
  const filter = typed.filter ?? toConditions(savedFilter, fieldTypes) ?? asJson(savedFilter);
  const read = typed.filter === undefined ? savedFilter : readFilter(filter, fieldTypes);

  // A saved endpoint never changes its kind by itself.
  const suggested = suggestKind(url);
  const type = typed.type ?? opened?.type ?? (suggested?.sure ? suggested.kind : 'webhook');
  const template = typed.template ?? asJson(opened?.template);
  const parsed = template.trim() === '' ? null : (parseJson(template) as EndpointChanges['template']);
  const isOffered = suggested && suggested.kind !== type && typed.type === undefined && parsed === null;

  const saved = opened?.aws;
  const aws = {
    region: suggested?.region || (saved?.region ?? ''),
    access_key_id: saved?.access_key_id ?? '',
    secret_access_key: '',
    ...(!moved && saved),
    ...typed.aws,
  };
  const keepsAwsSecret = !moved && aws.access_key_id.trim() === saved?.access_key_id;
  const givenAws =
    keepsAwsSecret && !typed.aws ? undefined : { ...aws, secret_access_key: aws.secret_access_key || undefined };

  return {
    filter,
    type,
    template,
    aws,
    keepsAwsSecret,
    fieldTypes,
    offered: isOffered ? suggested.kind : undefined,
    problems: {
      filter: typeof read === 'string' ? read : undefined,
      template: parsed === undefined ? 'This is not JSON. Put each placeholder inside double quotes.' : undefined,
    },
    values: {
      filter: typeof read === 'string' ? null : read,
      type,
      template: parsed,
      aws: needsAws(type) ? givenAws : saved ? null : undefined,
    },
  };
}
