import type { Credential } from '../session/credential.js';

/** What a dashboard link asks of the pages. */
export interface Look {
  embedded: boolean;
  mode?: 'light' | 'dark';
  accent?: string;
  returnUrl?: URL;
}

/** Anyone can write a fragment, so what is not of its form is dropped. */
export function lookOf(credential: Credential | null): Look {
  const fields = new URLSearchParams(credential?.look);
  const returnUrl = fields.get('return_url') ?? '';
  return {
    embedded: fields.get('embedded') === 'true',
    mode: (['light', 'dark'] as const).find((mode) => mode === fields.get('mode')),
    accent: /^#([0-9a-f]{3}){1,2}$/i.exec(fields.get('accent') ?? '')?.[0],
    returnUrl: /^https?:\/\//.test(returnUrl) && URL.canParse(returnUrl) ? new URL(returnUrl) : undefined,
  };
}
