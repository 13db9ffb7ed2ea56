import { destination, pino, stdTimeFunctions, type LevelWithSilent, type Logger } from 'pino';
import { errorMessage } from './errors.js';

type Fields = Record<string, unknown>;

/** A database error carries its query's parameters, which may be secrets: only these parts are logged. */
function describeError(error: unknown): Fields {
  return error instanceof Error
    ? { type: error.constructor.name, message: errorMessage(error), stack: error.stack }
    : { message: errorMessage(error) };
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
      // Lines are written in bulk, and dropped rather than kept without limit if nobody reads them.
      destination({ dest: fileDescriptor, sync: false, maxLength: 32 * 1024 * 1024, maxWrite: 1024 * 1024 }),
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
