import { looksLikeKey, type Credential } from './credential.js';
import { withStorage } from './storage.js';
import { announceSignOut, answerOtherTabs, askOtherTabs } from './tabs.js';

const KEY_ITEM = 'pdfrelay-webhooks.key';
const FROM_ITEM = 'pdfrelay-webhooks.from';

const listeners = new Set<() => void>();
let current: Credential | null = null;
let refused: Credential | null = null;

export function getCredential(): Credential | null {
  return current;
}

export function onCredentialChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function setCredential(credential: Credential | null): void {
  current = credential;
  withStorage('sessionStorage', (storage) => {
    // An empty key says that this tab was signed out, so that a reload does not take another tab's.
    storage.setItem(KEY_ITEM, credential?.key ?? '');
    if (credential) storage.setItem(FROM_ITEM, credential.from);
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
    if (key) current = { key, from: storage.getItem(FROM_ITEM) === 'link' ? 'link' : 'form' };
  });
  takeLinkToken();
  // A link opened over the page that is already there changes only the fragment, and loads nothing.
  addEventListener('hashchange', takeLinkToken);

  answerOtherTabs(
    () => (current?.key === refused?.key ? null : current),
    (key) => key === current?.key && setCredential(null),
  );
  if (current || withStorage('sessionStorage', (storage) => storage.getItem(KEY_ITEM)) === '') return;
  let asking = true;
  listeners.add(() => (asking = false));
  await askOtherTabs((credential) => asking && setCredential(credential));
}

function takeLinkToken(): void {
  // In a fragment `+` is itself, not a space.
  const key = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B')).get('token');
  if (key === null) return;
  history.replaceState(history.state, '', location.pathname + location.search);
  setCredential(looksLikeKey(key) ? { key, from: 'link' } : null);
}
