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
function inBulk(output: DestinationStream): DestinationStream {
  const lines: string[] = [];
  return {
    write: (line) => {
      if (lines.push(line) === 1) queueMicrotask(() => output.write(lines.splice(0).join('')));
    },
  };
}

/** One JSON object a line. Give an error as the field `err`. */
export class Log {
  private readonly logger: Logger;

  constructor(level: LevelWithSilent, fileDescriptor: 1 | 2 = 1) {
    this.logger = pino(
      {
        level,
        timestamp: stdTimeFunctions.isoTime,
        formatters: { level: (label) => ({ level: label }) },
        serializers: { err: describeError },
      },
      inBulk(destination({ dest: fileDescriptor, sync: true })),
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
