import { tellFramingPage } from './framing-page.js';

/** Below a dialog: its border, and the margin that embedded.css leaves. */
const UNDER_DIALOG_PX = 28;

/** Reports the height that the frame needs, and keeps dialogs and toasts in view. Gives the function that stops it. */
export function followLayout(): () => void {
  let told = 0;
  const tellHeight = (): void => {
    const bottoms = [...document.querySelectorAll<HTMLElement>('dialog[open]')].map(
      (dialog) => dialog.offsetTop + dialog.scrollHeight + UNDER_DIALOG_PX,
    );
    const height = Math.ceil(Math.max(document.body.getBoundingClientRect().height, ...bottoms));
    if (height === told || height === 0) return;
    told = height;
    tellFramingPage({ type: 'pdfrelay-webhooks:height', height });
  };
  const sizes = new ResizeObserver(tellHeight);
  sizes.observe(document.body);
  // A dialog is out of the flow, so it changes no size.
  const changes = new MutationObserver(tellHeight);
  changes.observe(document.body, { subtree: true, childList: true, attributeFilter: ['open'] });

  const listening = new AbortController();
  for (const type of ['pointerdown', 'keydown']) {
    addEventListener(type, notePartInView, { capture: true, signal: listening.signal });
  }
  return () => {
    sizes.disconnect();
    changes.disconnect();
    listening.abort();
  };
}

/** A frame as tall as its content never scrolls, so its middle and its foot can be far outside the reader's window. */
function notePartInView(): void {
  const { style } = document.documentElement;
  const dialogWasOpen = document.querySelector('dialog[open]') !== null;
  const observer = new IntersectionObserver(([seen]) => {
    observer.disconnect();
    if (!seen?.isIntersecting) return;
    if (!dialogWasOpen) style.setProperty('--view-top', `${seen.intersectionRect.top}px`);
    style.setProperty('--view-bottom', `${seen.intersectionRect.bottom}px`);
  });
  observer.observe(document.documentElement);
}
