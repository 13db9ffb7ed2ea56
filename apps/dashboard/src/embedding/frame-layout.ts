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
  const changes = new MutationObserver((records) => {
    tellHeight();
    if (
      !records.some(({ type, target }) => type === 'attributes' && target instanceof HTMLDialogElement && target.open)
    )
      return;
    revealDialog();
    // Again once the framing page has made room for it.
    if (told > innerHeight) addEventListener('resize', revealDialog, { once: true });
  });
  changes.observe(document.body, { subtree: true, childList: true, attributeFilter: ['open'] });

  addEventListener('click', noteClick, true);
  return () => {
    sizes.disconnect();
    changes.disconnect();
    removeEventListener('click', noteClick, true);
  };
}

/** A frame as tall as its content can reach far outside the reader's window, but what they have just pressed is inside. */
function noteClick({ target }: MouseEvent): void {
  if (!(target instanceof Element)) return;
  const { style } = document.documentElement;
  const top = `${target.getBoundingClientRect().top}px`;
  style.setProperty('--clicked-at', top);
  if (!target.closest('dialog')) style.setProperty('--opened-at', top);
}

function revealDialog(): void {
  document.querySelector('dialog[open]')?.scrollIntoView({ block: 'nearest' });
}
