import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { accentPalette } from './accent.js';

const THEME = readFileSync(new URL('../styles/theme.css', import.meta.url), 'utf8');

function contrast(...colours: string[]): number {
  const [darker, lighter] = colours
    .map((hex) => [...Buffer.from(hex.slice(1), 'hex')].map((part) => part / 255))
    .map((parts) => parts.map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4)))
    .map(([red, green, blue]) => 0.2126 * red! + 0.7152 * green! + 0.0722 * blue! + 0.05)
    .sort((a, b) => a - b);
  return lighter! / darker!;
}

test.each(['light', 'dark'] as const)('every three-digit colour is readable on every %s background', (mode) => {
  const backgrounds = [
    ...THEME.matchAll(/--(?:page|surface|sunken|hover|\w+-soft): light-dark\((#\w{6}), (#\w{6})\)/g),
  ].map(([, light, dark]) => (mode === 'light' ? light! : dark!));
  expect(backgrounds.length).toBeGreaterThan(8);
  const unreadable = Array.from({ length: 4096 }, (_, n) => `#${n.toString(16).padStart(3, '0')}`).filter((hex) => {
    const palette = accentPalette(hex, mode);
    return (
      [...backgrounds, palette['accent-soft']].some((behind) => contrast(palette['accent-text'], behind) < 4.5) ||
      [palette.accent, palette['accent-hover']].some((behind) => contrast(palette['accent-label'], behind) < 4.5)
    );
  });
  expect(unreadable).toEqual([]);
});

test('a colour that can be read as it is stays as it is', () => {
  expect(accentPalette('#0A5C44', 'light')).toMatchObject({ accent: '#0a5c44', 'accent-text': '#0a5c44' });
});
