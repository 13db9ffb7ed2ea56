import { note } from './terminal.js';

const CLEAR_LINE = '\r\x1b[K';

/** How far long work has come, on standard error: one line redrawn in a terminal, a line every 5 s in a log. */
export class Progress {
  readonly #redraws = process.stderr.isTTY;
  #shownAt = performance.now();
  #onScreen = false;

  /** Cheap enough to call for every batch: most calls show nothing. */
  update(text: string): void {
    const now = performance.now();
    if (now - this.#shownAt < (this.#redraws ? 200 : 5000)) return;
    this.#shownAt = now;
    if (!this.#redraws) return note(text);
    // A line that wraps cannot be redrawn.
    process.stderr.write(CLEAR_LINE + text.slice(0, (process.stderr.columns || 80) - 1));
    this.#onScreen = true;
  }

  /** A line that stays. */
  note(line: string): void {
    this.clear();
    note(line);
  }

  /** Call this before printing anything else, and when the work ends. */
  clear(): void {
    if (this.#onScreen) process.stderr.write(CLEAR_LINE);
    this.#onScreen = false;
  }
}
