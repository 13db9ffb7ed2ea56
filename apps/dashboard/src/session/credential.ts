/** The key in use, and how it got here, which decides what to advise when it stops working. */
export interface Credential {
  key: string;
  from: 'link' | 'form';
}

type TabMessage = { type: 'ask' } | { type: 'offer'; credential: Credential } | { type: 'sign-out'; key: string };

const KEY_ITEM = 'pdfrelay-webhooks.key';
const FROM_ITEM = 'pdfrelay-webhooks.from';
const OFFER_WAIT_MS = 150;

const listeners = new Set<() => void>();
const tabs = new BroadcastChannel('pdfrelay-webhooks');
let current: Credential | null = null;

export function getCredential(): Credential | null {
  return current;
}

export function onCredentialChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Anything else cannot be sent in a header. */
export function looksLikeKey(text: string): boolean {
  return /^[!-~]([ -~]*[!-~])?$/.test(text);
}

export function setCredential(credential: Credential | null): void {
  current = credential;
  withStorage((storage) => {
    if (credential) {
      storage.setItem(KEY_ITEM, credential.key);
      storage.setItem(FROM_ITEM, credential.from);
    } else {
      storage.removeItem(KEY_ITEM);
    }
  });
  for (const listener of listeners) listener();
}

/** Signs out of every tab that uses this key, or one of them would hand it back. */
export function signOut(): void {
  if (current) tell({ type: 'sign-out', key: current.key });
  setCredential(null);
}

/**
 * Takes the key from a dashboard link, else from this tab's storage, else from another open tab.
 * So a reload and "Open in new tab" stay signed in, and closing the last tab signs out.
 */
export async function findCredential(): Promise<void> {
  withStorage((storage) => {
    const key = storage.getItem(KEY_ITEM);
    if (key) current = { key, from: storage.getItem(FROM_ITEM) === 'link' ? 'link' : 'form' };
  });
  takeLinkToken();
  // A link opened over the page that is already there changes only the fragment, and loads nothing.
  addEventListener('hashchange', takeLinkToken);

  let asking = current === null;
  tabs.onmessage = ({ data }: MessageEvent<TabMessage>) => {
    if (data.type === 'ask' && current) tell({ type: 'offer', credential: current });
    if (data.type === 'sign-out' && data.key === current?.key) setCredential(null);
    if (data.type === 'offer' && asking && !current) setCredential(data.credential);
  };
  listeners.add(() => (asking = false));
  if (!asking) return;
  tell({ type: 'ask' });
  await new Promise((resolve) => setTimeout(resolve, OFFER_WAIT_MS));
}

function takeLinkToken(): void {
  // In a fragment `+` is itself, not a space.
  const key = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B')).get('token');
  if (key === null) return;
  history.replaceState(history.state, '', location.pathname + location.search);
  setCredential(looksLikeKey(key) ? { key, from: 'link' } : null);
}

function tell(message: TabMessage): void {
  tabs.postMessage(message);
}

function withStorage(work: (storage: Storage) => void): void {
  try {
    work(sessionStorage);
  } catch {
    // Some browsers refuse storage to a framed page. The key then lasts until the next reload.
  }
}
