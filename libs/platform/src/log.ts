import type { Writable } from 'node:stream';
import { pino, stdTimeFunctions, type LevelWithSilent, type Logger } from 'pino';
import { errorMessage } from './errors.js';
import { LogOutput } from './log-output.js';

type Fields = Record<string, unknown>;

/** A database error carries its query's parameters, which may be secrets: only these parts are logged. */
function describeError(error: unknown): Fields {
  return error instanceof Error
    ? { type: error.constructor.name, message: errorMessage(error), stack: error.stack }
    : { message: errorMessage(error) };
}

function createLogger(level: LevelWithSilent, write: (line: string) => void): Logger {
  return pino(
    {
      level,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
    },
    { write },
  );
}

/** One JSON object a line. Give an error as the field `err`. */
export class Log {
  private readonly output: LogOutput;
  private readonly logger: Logger;
  private readonly essentials: Logger;

  constructor(level: LevelWithSilent, stream: Writable = process.stdout) {
    this.output = new LogOutput(stream, (lines) =>
      this.essentials.error({ lines }, 'log lines were dropped, because whatever reads the log fell behind'),
    );
    this.logger = createLogger(level, (line) => this.output.write(line, false));
    this.essentials = createLogger(level === 'silent' ? level : 'info', (line) => this.output.write(line, true));
  }

  get droppedLines(): number {
    return this.output.dropped;
  }

  /** Writes the lines that wait for the end of this turn. Call it when the process is about to end. */
  flush(): void {
    this.output.flush();
  }

  /** For what a restore depends on: written at any level but `silent`, and the last to be dropped. */
  essential(fields: Fields, message: string): void {
    this.essentials.info(fields, message);
  }

  debug(fields: Fields, message: string): void {
    this.logger.debug(fields, message);
  }

  info(fields: Fields, message: string): void {
    this.logger.info(fields, message);
  }

  warn(fields: Fields, message: string): void {
    this.logger.warn(fields, message);
  }

  error(fields: Fields, message: string): void {
    this.logger.error(fields, message);
  }
}
