const REPEAT_AFTER_MS = 30_000;

/** Keeps a lasting trouble from filling the log: its cause is logged when it changes, and otherwise twice a minute. */
export class RepeatFilter {
  private last = { kind: '', at: -Infinity };

  isWorthLogging(cause: string): boolean {
    // Causes that differ only in a number, such as that of a temporary file, are one cause.
    const kind = cause.replaceAll(/\d+/g, '');
    if (kind === this.last.kind && performance.now() - this.last.at < REPEAT_AFTER_MS) return false;
    this.last = { kind, at: performance.now() };
    return true;
  }
}
