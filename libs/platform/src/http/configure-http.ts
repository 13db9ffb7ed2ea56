import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { Log } from '../log.js';
import { Settings } from '../settings/settings.js';
import { logAccess } from './access-log.js';
import { ProblemFilter } from './problem.filter.js';
import { StrictInputPipe } from './strict-input.pipe.js';
import { UnexpectedInputGuard, type PathRules } from './unexpected-input.guard.js';

/** Call before `init` or `listen`, on an application made with `createHttpAdapter()`. */
export function configureHttp(app: NestFastifyApplication, pathRules: PathRules = {}): void {
  const { logLevel, publicPath } = app.get(Settings);
  logAccess(app.getHttpAdapter().getInstance(), app.get(Log), logLevel === 'debug' || logLevel === 'trace');
  app.useGlobalFilters(new ProblemFilter(app.get(Log), publicPath));
  // Added after the guards that modules provide, so that a missing key is reported before a stray filter.
  app.useGlobalGuards(new UnexpectedInputGuard(pathRules));
  app.useGlobalPipes(new StrictInputPipe());
}
