export function whole(value: number): string {
  return Math.round(value).toLocaleString('en-US');
}

export function ms(value: number): string {
  return `${value < 20 ? value.toFixed(1) : whole(value)} ms`;
}

export function percent(share: number): string {
  return `${(share * 100).toFixed(share < 0.1 ? 1 : 0)} %`;
}

/** One row of the Markdown table on standard output. */
export function report(measure: string, result: string): void {
  console.log(`| ${measure} | ${result} |`);
}

export function progress(text: string): void {
  console.error(`  ${text}`);
}
