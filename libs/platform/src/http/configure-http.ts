import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { Log } from '../log.js';
import { ProblemFilter } from './problem.filter.js';
import { StrictInputPipe } from './strict-input.pipe.js';
import { TurnsGuard } from './turns/turns.guard.js';
import { UnexpectedInputGuard } from './unexpected-input.guard.js';

/** Call before `init` or `listen`, on an application made with `createHttpAdapter()`. */
export function configureHttp(app: NestFastifyApplication): void {
  const log = app.get(Log);
  app.useGlobalFilters(new ProblemFilter(log));
  // Added after the guards that modules provide, so that a missing key is reported before a stray filter.
  app.useGlobalGuards(new UnexpectedInputGuard(), new TurnsGuard(app.getHttpAdapter().getInstance(), log));
  app.useGlobalPipes(new StrictInputPipe());
}
