// Decoders write JSON as text, so that a 64-bit number keeps its digits, and is then judged as one in JSON is.

/** Gives the JSON of the bytes behind a record's frame, or throws. */
export type Decoder = (bytes: Buffer) => string;

export const listText = (items: readonly string[]): string => `[${items.join(',')}]`;

export const objectText = (members: readonly (readonly [name: string, json: string])[]): string =>
  `{${members.map(([name, json]) => `${JSON.stringify(name)}:${json}`).join(',')}}`;

/** JSON has no NaN and no infinity, so those become strings. */
export function doubleText(value: number): string {
  return JSON.stringify(Number.isFinite(value) ? value : String(value));
}

/** The fewest digits that give the same 32 bits: 0.1, and not 0.10000000149. */
export function floatText(value: number): string {
  for (let digits = 1; digits <= 9; digits++) {
    const shorter = Number(value.toPrecision(digits));
    if (Math.fround(shorter) === value) return doubleText(shorter);
  }
  return doubleText(value);
}

/** Throws for a time that a Date cannot hold. */
export function timeText(milliseconds: number): string {
  return JSON.stringify(new Date(milliseconds).toISOString());
}
