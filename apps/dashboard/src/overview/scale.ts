/** The top of an axis: the first round number from `max` up whose half is whole. */
export function axisTop(max: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(max, 1)));
  const steps = magnitude === 1 ? [2, 4, 6, 8] : [1, 1.2, 1.6, 2, 3, 4, 5, 6, 8];
  return steps.map((step) => Math.round(step * magnitude)).find((top) => top >= max) ?? 10 * magnitude;
}
