import { SettingError } from '../errors.js';
import * as is from './formats.js';
import type { Variables } from './variables.js';

export interface SchemaRegistrySettings {
  /** Without credentials or a final slash. */
  url: string;
  /** For HTTP Basic, as `user:password`. */
  login: string | null;
}

export function readSchemaRegistry(env: Variables): SchemaRegistrySettings | null {
  const user = env.optional('SCHEMA_REGISTRY_USERNAME', is.text);
  const hasLogin = user !== null || env.optional('SCHEMA_REGISTRY_PASSWORD', is.text) !== null;
  if (!hasLogin && env.optional('SCHEMA_REGISTRY_URL', is.httpUrl) === null) return null;
  const url = new URL(env.required('SCHEMA_REGISTRY_URL', is.httpUrl, 'its credentials'));
  if (url.username || url.password) {
    throw new SettingError(
      'SCHEMA_REGISTRY_URL must hold no credentials: set SCHEMA_REGISTRY_USERNAME and SCHEMA_REGISTRY_PASSWORD',
    );
  }
  const login = hasLogin && [
    env.required('SCHEMA_REGISTRY_USERNAME', is.text, 'SCHEMA_REGISTRY_PASSWORD'),
    env.required('SCHEMA_REGISTRY_PASSWORD', is.text, 'SCHEMA_REGISTRY_USERNAME'),
  ];
  return { url: url.origin + url.pathname.replace(/\/+$/, ''), login: login ? login.join(':') : null };
}
