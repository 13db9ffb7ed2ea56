type Rgb = readonly number[];

const BLACK = [0, 0, 0];
const WHITE = [255, 255, 255];
/** WCAG asks for 4.5 of text, and for 3 of a control's outline. */
const TEXT_CONTRAST = 4.6;
const EDGE_CONTRAST = 3;

/** From theme.css: `--surface`, and `--plain-soft`, which is the least kind to text of all its backgrounds. */
const MODES = {
  light: { surface: WHITE, hardest: parse('#eef0f4'), ink: BLACK },
  dark: { surface: parse('#16181f'), hardest: parse('#242833'), ink: WHITE },
};

export const ACCENT_PARTS = [
  'accent',
  'accent-hover',
  'accent-label',
  'accent-edge',
  'accent-text',
  'accent-soft',
] as const;

/** The values of theme.css's accent variables. Buttons get the colour as it is, and the rest is derived to be readable. */
export function accentPalette(hex: string, mode: keyof typeof MODES): Record<(typeof ACCENT_PARTS)[number], string> {
  const { surface, hardest, ink } = MODES[mode];
  const accent = parse(hex);
  const takesWhite = contrast(accent, WHITE) >= contrast(accent, BLACK);
  const soft = mix(surface, accent, 0.12);
  const standingOut = (least: number, backgrounds: Rgb[]): Rgb => {
    for (let share = 0; share < 1; share += 0.02) {
      const colour = mix(accent, ink, share);
      if (backgrounds.every((background) => contrast(colour, background) >= least)) return colour;
    }
    return ink;
  };
  return {
    accent: show(accent),
    'accent-hover': show(mix(accent, takesWhite ? BLACK : WHITE, 0.14)),
    'accent-label': show(takesWhite ? WHITE : BLACK),
    'accent-edge': show(standingOut(EDGE_CONTRAST, [surface])),
    'accent-text': show(standingOut(TEXT_CONTRAST, [hardest, soft])),
    'accent-soft': show(soft),
  };
}

function parse(hex: string): Rgb {
  const digits = hex.length === 4 ? hex.replaceAll(/\w/g, '$&$&') : hex;
  return [1, 3, 5].map((at) => parseInt(digits.slice(at, at + 2), 16));
}

function show(colour: Rgb): string {
  return `#${colour.map((part) => part.toString(16).padStart(2, '0')).join('')}`;
}

function mix(from: Rgb, to: Rgb, share: number): Rgb {
  return from.map((part, index) => Math.round(part + ((to[index] ?? 0) - part) * share));
}

function luminance(colour: Rgb): number {
  const [red = 0, green = 0, blue = 0] = colour
    .map((part) => part / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(one: Rgb, other: Rgb): number {
  const ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
  return Math.max(ratio, 1 / ratio);
}
