import type { Kind } from './kind.js';

export const webhook: Kind = {
  request: ({ headers, body }, { path }) => ({ method: 'POST', path, contentType: 'application/json', headers, body }),
};
