import { getCredential, onCredentialChange } from '../session/current-credential.js';
import { ACCENT_PARTS, accentPalette } from './accent.js';
import { isFramed } from './framing-page.js';
import { followLayout } from './frame-layout.js';
import { lookOf } from './look.js';

/** Keeps the document as the link in use asks for it. */
export function applyLook(): void {
  const root = document.documentElement;
  let stopFollowing: (() => void) | undefined;
  const apply = (): void => {
    const { embedded, mode, accent } = lookOf(getCredential());
    root.dataset.mode = mode ?? 'system';
    root.toggleAttribute('data-embedded', embedded);
    const palettes = accent && { light: accentPalette(accent, 'light'), dark: accentPalette(accent, 'dark') };
    for (const part of ACCENT_PARTS) {
      root.style.setProperty(
        `--${part}`,
        palettes ? `light-dark(${palettes.light[part]}, ${palettes.dark[part]})` : '',
      );
    }
    root.toggleAttribute('data-fitted', embedded && isFramed);
    stopFollowing?.();
    stopFollowing = embedded && isFramed ? followLayout() : undefined;
  };
  apply();
  onCredentialChange(apply);
}
