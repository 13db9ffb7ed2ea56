import { unexpected, type Happened } from '../evolve.js';
import type { EndpointEvent, EndpointUpdate } from '../events.js';
import { EACH_OPTION, type OptionName } from '../options/options.js';
import { INITIAL_OPTIONS } from '../options/stored-options.js';
import { afterPause, afterResume, NOT_PAUSED } from '../pause/pause.js';
import { NO_OVERLAP, overlapUntil } from '../secrets/secret-columns.js';
import type { EndpointEntity } from './endpoint.entity.js';

type Private = OptionName | 'url' | 'secret' | 'previous_secret';
/** An endpoint's row. Where events may not hold a value, `audit verify` folds what they say of it in its place. */
export type EndpointState = Omit<EndpointEntity, Private> & Record<Private, unknown>;
export type EndpointValues = Partial<Pick<EndpointState, Private>>;

const NO_SECRETS = { url: null, secret: null, ...NO_OVERLAP };

/** The row from which `EndpointCreated` starts. */
export function blankEndpoint(id: string, accountId: string, now: Date): EndpointEntity {
  const history = { version: 0, created_at: now, updated_at: now, deleted_at: null };
  const standing = { enabled: true, disabled_reason: null, draining_since: null, ...NOT_PAUSED };
  return {
    id,
    account_id: accountId,
    origin: '',
    url_sha256: '',
    ...NO_SECRETS,
    ...INITIAL_OPTIONS,
    ...standing,
    ...history,
  };
}

/** The row after an event, for the live path and `audit verify` alike. `values` has what the event may not hold. */
export function evolveEndpoint<Row extends EndpointState>(
  row: Row,
  event: Happened & EndpointEvent,
  values: Partial<Row>,
): Row {
  if ((event.type === 'EndpointCreated') !== (row.version === 0)) throw unexpected(event);
  return { ...row, ...changeBy(event, row, values), version: event.version, updated_at: event.occurredAt };
}

function changeBy(event: Happened & EndpointEvent, row: EndpointState, values: EndpointValues): Partial<EndpointState> {
  switch (event.type) {
    case 'EndpointCreated':
      return {
        ...settingsIn(event.data, values),
        enabled: event.data.enabled,
        description: values.description ?? null,
      };
    case 'EndpointUpdated':
      return settingsIn(event.data, values);
    case 'EndpointSecretRotated':
      return { secret: values.secret, ...overlapUntil(event.data.previous_expires_at, values.previous_secret) };
    case 'EndpointSecretOverlapShortened':
      return overlapUntil(event.data.previous_expires_at, row.previous_secret);
    case 'EndpointSecretOverlapEnded':
      return NO_OVERLAP;
    case 'EndpointEnabled':
      return { enabled: true, disabled_reason: null, draining_since: null };
    case 'EndpointDisabled':
      return { enabled: false, disabled_reason: event.data.reason, draining_since: event.occurredAt };
    case 'EndpointPaused':
      return afterPause(event.data);
    case 'EndpointResumed':
      return afterResume(event, row);
    case 'EndpointDeleted': {
      const erased = Object.fromEntries(EACH_OPTION.flatMap(([name, { history }]) => (history ? [[name, null]] : [])));
      const ended = { enabled: false, draining_since: event.occurredAt, deleted_at: event.occurredAt };
      return { ...erased, ...NO_SECRETS, ...NOT_PAUSED, ...ended };
    }
    case 'EndpointUrlsErased':
      return {};
    default:
      throw unexpected(event);
  }
}

function settingsIn(data: EndpointUpdate, values: EndpointValues): Partial<EndpointState> {
  const { origin, url_sha256, has_secret } = data;
  const told: EndpointValues & Record<string, unknown> = { ...data };
  const change: Partial<EndpointState> = {
    ...(url_sha256 !== undefined && { origin, url_sha256, url: values.url }),
    ...(has_secret !== undefined && { secret: has_secret ? values.secret : null, ...NO_OVERLAP }),
  };
  for (const [name, { history }] of EACH_OPTION) {
    if (told[history?.field ?? name] !== undefined) change[name] = history ? (values[name] ?? null) : told[name];
  }
  return change;
}
