import { destination, pino, stdTimeFunctions, type DestinationStream, type LevelWithSilent, type Logger } from 'pino';
import { errorMessage } from './errors.js';

type Fields = Record<string, unknown>;

/** A database error carries its query's parameters, which may be secrets: only these parts are logged. */
function describeError(error: unknown): Fields {
  return error instanceof Error
    ? { type: error.constructor.name, message: errorMessage(error), stack: error.stack }
    : { message: errorMessage(error) };
}

/** The lines of one batch of work leave in one write. Pino's own buffering measures its buffer anew for each line. */
function inBulk(output: DestinationStream): DestinationStream & { flush: () => void } {
  const lines: string[] = [];
  const flush = (): void => {
    if (lines.length > 0) output.write(lines.splice(0).join(''));
  };
  return {
    flush,
    write: (line) => {
      if (lines.push(line) === 1) queueMicrotask(flush);
    },
  };
}

/** One JSON object a line. Give an error as the field `err`. */
export class Log {
  /** Writes the lines that wait for the end of this turn. Call it when the process is about to end. */
  readonly flush: () => void;
  private readonly logger: Logger;

  constructor(level: LevelWithSilent, fileDescriptor: 1 | 2 = 1) {
    const output = inBulk(destination({ dest: fileDescriptor, sync: true }));
    this.flush = output.flush;
    this.logger = pino(
      {
        level,
        timestamp: stdTimeFunctions.isoTime,
        formatters: { level: (label) => ({ level: label }) },
        serializers: { err: describeError },
      },
      output,
    );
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
