import type { Credential } from './credential.js';
import { withStorage } from './storage.js';

type TabMessage =
  | { type: 'ask'; asker: string }
  | { type: 'answer'; asker: string; tab: string; credential: Credential | null }
  | { type: 'sign-out'; key: string };

const OPENER_ITEM = 'pdfrelay-webhooks.opener';
const TAB_LOCK = 'pdfrelay-webhooks.tab:';
const ANSWER_WAIT_MS = 150;
const OPENER_VALID_MS = 60_000;

const thisTab = crypto.getRandomValues(new Uint32Array(2)).join('-');
const channel = new BroadcastChannel('pdfrelay-webhooks');
/** Browsers give locks only to pages on https or localhost. */
const locks = isSecureContext ? navigator.locks : undefined;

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
    if (message.type === 'ask') tell({ type: 'answer', asker: message.asker, tab: thisTab, credential: working() });
  });
  // Held until the tab closes, so that others know of it even while it is too busy to answer. A frame may be refused it.
  locks?.request(TAB_LOCK + thisTab, () => new Promise(() => undefined)).catch(() => undefined);
  for (const type of ['click', 'auxclick', 'contextmenu'] as const) addEventListener(type, noteOpener, true);
  addEventListener('pagehide', () => {
    if (readOpener()?.tab === thisTab) withStorage('localStorage', (storage) => storage.removeItem(OPENER_ITEM));
  });
}

/**
 * Asks for the key of the tab whose link opened this one. If no link did, as with a bookmark, it takes a key only once
 * every other tab has answered, and none has another. Resolves after a short wait; a busy tab's answer may come later.
 */
export async function askOtherTabs(onFound: (credential: Credential) => void): Promise<void> {
  const opener = readOpener();
  const asked = opener?.href === location.href ? [opener.tab] : await otherTabs();
  if (asked.length === 0) return;
  const answers = new Map<string, Credential | null>();
  await new Promise<void>((resolve) => {
    listen((message) => {
      if (message.type !== 'answer' || message.asker !== thisTab || !asked.includes(message.tab)) return;
      answers.set(message.tab, message.credential);
      if (answers.size < asked.length) return;
      const [first, ...others] = [...answers.values()].filter((credential) => credential !== null);
      if (first && others.every(({ key }) => key === first.key)) onFound(first);
      resolve();
    });
    tell({ type: 'ask', asker: thisTab });
    setTimeout(resolve, ANSWER_WAIT_MS);
  });
}

async function otherTabs(): Promise<string[]> {
  const held = (await locks?.query().catch(() => undefined))?.held ?? [];
  return held
    .flatMap(({ name = '' }) => (name.startsWith(TAB_LOCK) ? [name.slice(TAB_LOCK.length)] : []))
    .filter((tab) => tab !== thisTab);
}

/** "Open in new tab" does not tell the new tab where it came from, so the press that can lead to it leaves a note. */
function noteOpener(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest('a') : null;
  const staysHere = event.type === 'click' && !event.ctrlKey && !event.metaKey && !event.shiftKey;
  if (!link || staysHere) return;
  withStorage('localStorage', (storage) => storage.setItem(OPENER_ITEM, `${thisTab} ${Date.now()} ${link.href}`));
}

function readOpener(): { tab: string; href: string } | undefined {
  const [tab, at, href] = withStorage('localStorage', (storage) => storage.getItem(OPENER_ITEM))?.split(' ') ?? [];
  return tab && href && Date.now() - Number(at) < OPENER_VALID_MS ? { tab, href } : undefined;
}
