import type { Type } from '@nestjs/common';
import { EventTypesField } from '#event-types';
import {
  ChoiceField,
  InvalidInputError,
  JsonField,
  MapField,
  NestedField,
  ObjectField,
  sha256Hex,
  TextField,
} from '#platform';
import {
  checkCustomHeaders,
  DESTINATION_TYPES,
  type AwsCredentials,
  type DestinationType,
  type ClientTls,
  type OAuthClient,
} from '#sender';
import { authFacts, awsFacts, tlsFacts } from '../credentials/credential-facts.js';
import { Auth, Aws, NewAuth, NewAws, NewTls, Tls } from '../credentials/credentials.dto.js';
import { readAuth } from '../credentials/read-auth.js';
import { readAws } from '../credentials/read-aws.js';
import { readTls } from '../credentials/read-tls.js';
import { showAuth, showTls } from '../credentials/show-credentials.js';
import type { Filter } from '../filters/check-filter.js';
import { plain, sealed, simple, type AnyOption, type Plain } from './option.js';
import { readFilter } from './shaping.js';
import { mapSimpleOptions, type SimpleValues } from './simple-options.js';

const TEMPLATE_MEANING =
  'A JSON value to send in place of the body. In its strings, `{{data.job_id}}` stands for that field.';

function digestOf(value: unknown): string | null {
  return value === null ? null : sha256Hex(JSON.stringify(value));
}

/**
 * An endpoint's options. The API's fields, the entity, saving, deleting, `audit verify`, `reencrypt` and the `ENDPOINTS`
 * fragment all follow from this. A number or a switch goes in `SIMPLE_OPTIONS`. The others have a form of their own in
 * events, on the command line and in the import, which is written there.
 */
export const OPTIONS = {
  event_types: plain<string[] | null>({
    field: (options) =>
      EventTypesField(
        'The event types it wants. `null` means `job.completed`, `job.failed` and `batch.completed`, and `batch.item.completed` where a message opts in: never another.',
        options,
      ),
    column: { type: 'text', array: true },
    initial: null,
    read: (types) => types && [...new Set(types)],
  }),

  filter: plain<Filter | null>({
    field: (options) =>
      MapField(
        'It gets only the messages whose body passes this query, such as `{"data.pages": {"$gt": 100}}`.',
        options,
      ),
    column: { type: 'json' },
    initial: null,
    read: readFilter,
    history: { field: 'filter_sha256', keep: digestOf },
  }),

  type: plain<DestinationType>({
    field: (options) =>
      ChoiceField('The kind of destination that its URL is. Default: `webhook`.', DESTINATION_TYPES, options),
    column: { type: 'text' },
    initial: 'webhook',
  }),

  template: sealed<unknown, unknown, unknown>({
    given: (options) => JsonField(TEMPLATE_MEANING, options),
    shown: JsonField(`${TEMPLATE_MEANING} Auditors, support and read-only links see \`"***"\` in its place.`, {
      nullable: true,
    }),
    read: (template) => template,
    show: (template, masking) =>
      template === undefined || (template !== null && masking === 'credentials') ? '***' : template,
    history: { field: 'template_sha256', keep: digestOf },
    isCredential: () => false,
  }),

  description: plain<string | null>({
    field: (options) => TextField('A note on what it is for.', { ...options, maxLength: 1000 }),
    column: { type: 'text' },
    initial: null,
    history: { field: 'description_changed', keep: () => true },
  }),

  ...mapSimpleOptions<{ [Name in keyof SimpleValues]: Plain<SimpleValues[Name]> }>(simple),

  headers: sealed<Record<string, unknown>, Record<string, unknown>, string[]>({
    given: (options) =>
      MapField('Extra request headers, by name. They replace all those saved before.', { ...options, of: 'string' }),
    shown: NestedField('The names of its extra request headers. Their values are never shown.', [String]),
    read(headers) {
      const errors = checkCustomHeaders(headers);
      if (errors.length > 0) throw new InvalidInputError(errors);
      return Object.keys(headers).length > 0 ? headers : null;
    },
    show: (headers) => Object.keys(headers ?? {}),
    history: { field: 'header_names', keep: (headers) => Object.keys(headers ?? {}) },
    isCredential: (headers) => headers !== null,
  }),

  tls: sealed<NewTls, ClientTls, Tls | null>({
    given: (options) =>
      ObjectField('For mutual TLS, or a private authority. It replaces all of what was saved before.', NewTls, options),
    shown: NestedField('Its client certificate and its own authority, if it has either.', Tls, { nullable: true }),
    read: readTls,
    show: showTls,
    history: { field: 'tls', keep: (tls) => tls && tlsFacts(tls) },
    // A `ca` alone proves nothing to anyone.
    isCredential: (tls) => Boolean(tls?.key),
  }),

  auth: sealed<NewAuth, OAuthClient, Auth | null>({
    given: (options) =>
      ObjectField(
        'An OAuth client, whose token each request carries. It replaces the one saved before.',
        NewAuth,
        options,
      ),
    shown: NestedField('Its OAuth client, without the secret.', Auth, { nullable: true }),
    read: readAuth,
    show: showAuth,
    history: { field: 'auth', keep: (client) => client && authFacts(client) },
    isCredential: Boolean,
  }),

  aws: sealed<NewAws, AwsCredentials, Aws | null>({
    given: (options) => ObjectField('The access key that signs requests to `sqs` and `s3`.', NewAws, options),
    shown: NestedField('Its AWS access key, without the secret.', Aws, { nullable: true }),
    read: readAws,
    show: (aws) => (aws ? { region: aws.region, access_key_id: aws.accessKeyId } : null),
    history: { field: 'aws', keep: (aws) => aws && awsFacts(aws) },
    isCredential: Boolean,
  }),
};

type Options = typeof OPTIONS;
export type OptionName = keyof Options;
export type GivenOptions = { [Name in OptionName]?: Parameters<Options[Name]['read']>[0] };
export type OpenOptions = { [Name in OptionName]: Parameters<Options[Name]['show']>[0] };
export type ShownOptions = { [Name in OptionName]: ReturnType<Options[Name]['show']> };
export type StoredOptions = { [Name in OptionName]: Options[Name]['initial'] };

export const EACH_OPTION = Object.entries(OPTIONS) as [OptionName, AnyOption][];

/** An object with a value for each option. */
export function mapOptions<Values extends Record<OptionName, unknown>>(
  valueOf: (option: AnyOption, name: OptionName) => unknown,
): Values {
  return Object.fromEntries(EACH_OPTION.map(([name, option]) => [name, valueOf(option, name)])) as Values;
}

/** A base class with a field for each option. */
export function classWithOptions<Fields, Base = object>(
  decoratorOf: (option: AnyOption) => PropertyDecorator,
  base: Type<object> = class {},
): Type<Fields & Base> {
  class WithOptions extends base {}
  for (const [name, option] of EACH_OPTION) decoratorOf(option)(WithOptions.prototype, name);
  return WithOptions as Type<Fields & Base>;
}
