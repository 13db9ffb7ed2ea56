import type { Credential } from './credential.js';
import { withStorage } from './storage.js';

type TabMessage =
  | { type: 'ask'; asker: string; opener: string | undefined }
  | { type: 'offer'; asker: string; credential: Credential }
  | { type: 'sign-out'; key: string };

const OPENER_ITEM = 'pdfrelay-webhooks.opener';
const OFFER_WAIT_MS = 150;
const OPENER_VALID_MS = 60_000;

const thisTab = crypto.getRandomValues(new Uint32Array(2)).join('-');
const channel = new BroadcastChannel('pdfrelay-webhooks');

function tell(message: TabMessage): void {
  channel.postMessage(message);
}

function listen(listener: (message: TabMessage) => void): void {
  channel.addEventListener('message', ({ data }: MessageEvent<TabMessage>) => listener(data));
}

export function announceSignOut(key: string): void {
  tell({ type: 'sign-out', key });
}

/** Gives this tab's working key to new tabs that ask for it, and reports keys that another tab has signed out. */
export function answerOtherTabs(working: () => Credential | null, onSignOut: (key: string) => void): void {
  listen((message) => {
    if (message.type === 'sign-out') onSignOut(message.key);
    const credential = working();
    if (message.type === 'ask' && credential && (message.opener ?? thisTab) === thisTab) {
      tell({ type: 'offer', asker: message.asker, credential });
    }
  });
  for (const type of ['click', 'auxclick', 'contextmenu'] as const) addEventListener(type, noteOpener, true);
  addEventListener('pagehide', () => {
    if (recentOpener() === thisTab) withStorage('localStorage', (storage) => storage.removeItem(OPENER_ITEM));
  });
}

/**
 * Asks for the key of the tab whose link opened this one. If no link did, as with a bookmark, it takes the key of the
 * other tabs only when they all have the same. Resolves after a short wait; a busy tab's answer may come later.
 */
export async function askOtherTabs(onFound: (credential: Credential) => void): Promise<void> {
  const offers = new Map<string, Credential>();
  const decide = (): void => {
    const [only, another] = offers.values();
    if (only && !another) onFound(only);
  };
  const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, OFFER_WAIT_MS));
  listen((message) => {
    if (message.type !== 'offer' || message.asker !== thisTab) return;
    offers.set(message.credential.key, message.credential);
    void pause().then(decide);
  });
  tell({ type: 'ask', asker: thisTab, opener: recentOpener() });
  await pause();
  decide();
}

/** "Open in new tab" does not tell the new tab where it came from, so the press that can lead to it leaves a note. */
function noteOpener(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest('a') : null;
  const staysHere = event.type === 'click' && !event.ctrlKey && !event.metaKey && !event.shiftKey;
  if (!link || staysHere) return;
  withStorage('localStorage', (storage) => storage.setItem(OPENER_ITEM, `${thisTab} ${Date.now()}`));
}

function recentOpener(): string | undefined {
  const [tab, at] = withStorage('localStorage', (storage) => storage.getItem(OPENER_ITEM))?.split(' ') ?? [];
  return Date.now() - Number(at) < OPENER_VALID_MS ? tab : undefined;
}
