import type { Writable } from 'node:stream';

/** How many characters may wait for a reader that has stopped: about 20,000 lines. */
const ORDINARY_ROOM = 8 << 20;
const ESSENTIAL_ROOM = 32 << 20;

/**
 * Where log lines go. It never waits for the reader: what that has not taken is held up to a bound, and lines past the
 * bound are dropped and counted. The lines of one batch of work leave in one write.
 */
export class LogOutput {
  /** Lines dropped since the process started. */
  dropped = 0;
  private reported = 0;
  private readonly lines: string[] = [];

  constructor(
    private readonly stream: Writable,
    /** Called once the reader has caught up. */
    private readonly reportDropped: (lines: number) => void,
  ) {}

  write(line: string, isEssential: boolean): void {
    if (this.stream.writableLength > (isEssential ? ESSENTIAL_ROOM : ORDINARY_ROOM)) this.drop();
    else if (this.lines.push(line) === 1) queueMicrotask(() => this.flush());
  }

  flush(): void {
    if (this.lines.length > 0) this.stream.write(this.lines.splice(0).join(''));
  }

  private drop(): void {
    if (this.dropped++ > this.reported) return;
    this.stream.once('drain', () => {
      const lines = this.dropped - this.reported;
      this.reported = this.dropped;
      this.reportDropped(lines);
    });
  }
}
