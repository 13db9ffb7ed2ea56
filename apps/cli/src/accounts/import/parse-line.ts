import { EACH_SIMPLE_OPTION, filterProblem, mapSimpleOptions, SECRET_RULE, type SimpleValues } from '#accounts/pure';
import type { FieldError, NewAuth, NewEndpoint } from '#client/rest';
import { TYPE_NAME } from '#event-types/pure';
import { ACCOUNT_ID, ACCOUNT_ID_PATTERN, integerProblem, isObject } from '#platform/pure';
import {
  AddressPolicy,
  checkCustomHeaders,
  checkKind,
  DESTINATION_TYPES,
  hasUnescapedPassword,
  parseWebhookUrl,
} from '#sender';
import { Fields, isList, isString } from './fields.js';

/** A field that is `undefined` was left out of the line, and stays on the server as it is. */
export interface AccountLine {
  id: string;
  name?: string;
  secret?: string;
  publicKeySignatures?: boolean;
  endpoints: NewEndpoint[];
}

/** A bad line still has an `id`, if that could be read. No error quotes a value: most of them are secret. */
export type ParsedLine = { ok: true; account: AccountLine } | { ok: false; id: string | null; errors: FieldError[] };

const ACCOUNT_FIELDS = ['account_id', 'id', 'name', 'secret', 'public_key_signatures', 'endpoints'];
const ENDPOINT_FIELDS = [
  'url',
  'event_types',
  'enabled',
  'description',
  'headers',
  'secret',
  'tls',
  'auth',
  'filter',
  'type',
  'template',
  'aws',
  ...EACH_SIMPLE_OPTION.map(([name]) => name),
];
const AWS_FIELDS = ['region', 'access_key_id', 'secret_access_key'];
const TLS_FIELDS = ['client_certificate', 'client_key', 'ca'];
const AUTH_FIELDS = ['type', 'token_url', 'client_id', 'client_secret', 'scope', 'audience', 'resource', 'method'];

/** Which addresses are allowed is each server's own setting, so only what none of them could use is refused here. */
const ANY_ADDRESS = new AddressPolicy({ allowedNetworks: ['0.0.0.0/0', '::/0'], allowHttp: true });

/** Applies the API's rules before anything is sent, so that a dry run finds what a real one would. */
export function parseLine(value: unknown): ParsedLine {
  const errors: FieldError[] = [];
  if (!isObject(value)) return { ok: false, id: null, errors: [{ field: '', message: 'must be a JSON object' }] };

  const fields = new Fields(value, ACCOUNT_FIELDS, '', errors);
  const idField = 'id' in value && !('account_id' in value) ? 'id' : 'account_id';
  const id = fields.required(idField, isAccountId, `${ACCOUNT_ID.shape.rule}, as a string`);
  if ('id' in value && value.id !== value[idField]) fields.refuse('id', 'differs from account_id: give only one');
  const name = fields.text('name', { maxLength: 256 });
  const secret = fields.text('secret', SECRET_RULE);
  const publicKeySignatures = fields.switch('public_key_signatures');
  const list = fields.optional('endpoints', isList, 'must be a list of objects') ?? [];
  const endpoints = list.flatMap((item, index) => parseEndpoint(item, `endpoints[${index}]`, errors) ?? []);

  if (id === undefined || errors.length > 0) return { ok: false, id: id ?? null, errors };
  return {
    ok: true,
    account: { id, name: name ?? undefined, secret: secret ?? undefined, publicKeySignatures, endpoints },
  };
}

function parseEndpoint(value: unknown, field: string, errors: FieldError[]): NewEndpoint | null {
  if (!isObject(value)) {
    errors.push({ field, message: 'must be an object with a url' });
    return null;
  }
  const fields = new Fields(value, ENDPOINT_FIELDS, `${field}.`, errors);
  const url = parseUrl(fields, 'url');
  const types = fields.optional(
    'event_types',
    isEventTypes,
    'must be null or a list of event types, such as job.completed',
  );
  const settings = {
    event_types: types && [...new Set(types)],
    enabled: fields.switch('enabled'),
    description: fields.text('description', { maxLength: 1000 }),
    ...mapSimpleOptions<Partial<SimpleValues>>((option, name) =>
      option.type === 'boolean' ? fields.switch(name) : fields.checked(name, (value) => integerProblem(value, option)),
    ),
    headers: parseHeaders(fields),
    secret: fields.text('secret', SECRET_RULE) ?? undefined,
    tls: parseTls(fields),
    auth: parseAuth(fields),
    filter: parseFilter(fields),
    type: fields.optional('type', isDestinationType, `must be one of ${DESTINATION_TYPES.join(', ')}`) ?? undefined,
    template: value.template as NewEndpoint['template'],
    aws: parseAws(fields),
  };
  const { type = 'webhook', template = null } = settings;
  for (const problem of checkKind({ type, template, aws: null, url: url ?? null }))
    fields.refuse(problem.field, problem.message);
  return url === undefined ? null : { url, ...settings };
}

/** Gives the URL as the server would save it. */
function parseUrl(fields: Fields, name: string): string | undefined {
  const text = fields.required(name, isString, 'must be a string');
  if (text === undefined) return undefined;
  if (hasUnescapedPassword(text)) {
    return fields.refuse(name, 'seems to have a #, /, ? or \\ in its password: write them as %23, %2F, %3F and %5C');
  }
  const parsed = parseWebhookUrl(text, ANY_ADDRESS);
  return parsed.ok ? parsed.url.href : fields.refuse(name, parsed.reason);
}

function parseHeaders(fields: Fields): NewEndpoint['headers'] {
  const headers = fields.optional('headers', isTextMap, 'must be an object whose values are strings');
  for (const { field, message } of checkCustomHeaders(headers ?? {})) {
    // A name that is no header's may be a whole header line, token included.
    fields.refuse(/^[\w.-]+$/.test(field) ? field : 'headers', message);
  }
  return headers;
}

/** Only the server reads the PEM. */
function parseTls(endpoint: Fields): NewEndpoint['tls'] {
  const fields = endpoint.nested('tls', TLS_FIELDS);
  return fields && Object.fromEntries(TLS_FIELDS.map((name) => [name, fields.text(name)]));
}

function parseAuth(endpoint: Fields): NewEndpoint['auth'] {
  const fields = endpoint.nested('auth', AUTH_FIELDS);
  if (!fields) return fields;
  const type = fields.required('type', (value) => value === 'oauth2', 'must be oauth2');
  const token_url = parseUrl(fields, 'token_url');
  const client_id = fields.required('client_id', isString, 'must be a string');
  const rest = {
    client_secret: fields.required('client_secret', isString, 'must be a string'),
    scope: fields.text('scope', { maxLength: 2048 }),
    audience: fields.text('audience', { maxLength: 2048 }),
    resource: fields.text('resource', { maxLength: 2048 }),
    method: fields.optional('method', isAuthMethod, 'must be basic, basic_raw or post'),
  };
  return type && token_url !== undefined && client_id !== undefined
    ? { type, token_url, client_id, ...rest }
    : undefined;
}

function parseFilter(fields: Fields): NewEndpoint['filter'] {
  const filter = fields.optional('filter', isObject, 'must be an object, without quotes around it');
  const problem = filter && filterProblem(filter);
  if (problem) return fields.refuse('filter', problem);
  return filter && Object.keys(filter).length === 0 ? null : filter;
}

function parseAws(endpoint: Fields): NewEndpoint['aws'] {
  const fields = endpoint.nested('aws', AWS_FIELDS);
  if (!fields) return fields;
  const [region, access_key_id, secret_access_key] = AWS_FIELDS.map((name) =>
    fields.required(name, isString, 'must be a string'),
  );
  return region === undefined || access_key_id === undefined ? undefined : { region, access_key_id, secret_access_key };
}

const isDestinationType = (value: unknown): value is NewEndpoint['type'] =>
  DESTINATION_TYPES.some((type) => type === value);
const isAuthMethod = (value: unknown): value is NewAuth['method'] =>
  value === 'basic' || value === 'basic_raw' || value === 'post';

function isTextMap(value: unknown): value is Record<string, string> {
  return isObject(value) && Object.values(value).every(isString);
}

function isAccountId(value: unknown): value is string {
  return isString(value) && ACCOUNT_ID_PATTERN.test(value) && value !== '.' && value !== '..';
}

function isEventTypes(value: unknown): value is string[] {
  return isList(value) && value.every((name) => typeof name === 'string' && TYPE_NAME.pattern.test(name));
}
