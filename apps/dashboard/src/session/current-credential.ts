import { looksLikeKey, type Credential } from './credential.js';
import { withStorage } from './storage.js';
import { announceSignOut, answerOtherTabs, askOtherTabs } from './tabs.js';

const KEY_ITEM = 'pdfrelay-webhooks.key';
const FROM_ITEM = 'pdfrelay-webhooks.from';
const LOOK_ITEM = 'pdfrelay-webhooks.look';

const listeners = new Set<() => void>();
let current: Credential | null = null;
let refused: Credential | null = null;
let companyRefusal: string | null = null;

export function getCredential(): Credential | null {
  return current;
}

/** Why signing in with the company's account has just given no key. */
export function getCompanyRefusal(): string | null {
  return companyRefusal;
}

export function onCredentialChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function setCredential(credential: Credential | null, refusal: string | null = null): void {
  current = credential;
  companyRefusal = refusal;
  withStorage('sessionStorage', (storage) => {
    // An empty key says that this tab was signed out, so that a reload does not take another tab's.
    storage.setItem(KEY_ITEM, credential?.key ?? '');
    storage.setItem(FROM_ITEM, credential?.from ?? '');
    storage.setItem(LOOK_ITEM, credential?.look ?? '');
  });
  for (const listener of listeners) listener();
}

/** A key that the server has refused is not handed to new tabs. */
export function markRefused(credential: Credential): void {
  refused = credential;
}

/** Signs out of every tab that uses this key, or one of them would hand it back. */
export function signOut(): void {
  if (current) announceSignOut(current.key);
  setCredential(null);
}

/**
 * Takes the key from a dashboard link, else from this tab's storage, else from the tab that opened this one.
 * So a reload and "Open in new tab" stay signed in, and closing the last tab signs out.
 */
export async function findCredential(): Promise<void> {
  withStorage('sessionStorage', (storage) => {
    const key = storage.getItem(KEY_ITEM);
    const from = (['link', 'company'] as const).find((each) => each === storage.getItem(FROM_ITEM)) ?? 'form';
    if (key) current = { key, from, look: storage.getItem(LOOK_ITEM) ?? undefined };
  });
  takeFragment();
  // A link opened over the page that is already there changes only the fragment, and loads nothing.
  addEventListener('hashchange', takeFragment);

  answerOtherTabs(
    () => (current?.key === refused?.key ? null : current),
    (key) => key === current?.key && setCredential(null),
  );
  if (current || companyRefusal || withStorage('sessionStorage', (storage) => storage.getItem(KEY_ITEM)) === '') return;
  let asking = true;
  listeners.add(() => (asking = false));
  await askOtherTabs((credential) => asking && setCredential(credential));
}

/** A dashboard link brings a `token`. The way back from the company's sign-in brings a `session`, or says `refused`. */
function takeFragment(): void {
  // In a fragment `+` is itself, not a space.
  const fields = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B'));
  const key = fields.get('token') ?? fields.get('session');
  if (key === null && !fields.has('refused')) return;
  history.replaceState(history.state, '', location.pathname + location.search);
  if (key === null || !looksLikeKey(key)) return setCredential(null, fields.get('refused'));
  const from = fields.has('token') ? 'link' : 'company';
  for (const name of ['token', 'session']) fields.delete(name);
  setCredential({ key, from, look: String(fields) });
}
