import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { expect, it, onTestFinished } from 'vitest';
import { serveDashboard } from './dashboard.js';

class NoRoutes {}

it('a server whose dashboard was not built starts, and says how to build it', async () => {
  const app = await NestFactory.create<NestFastifyApplication>(NoRoutes, new FastifyAdapter(), { logger: false });
  onTestFinished(() => app.close());
  serveDashboard(
    app,
    { dashboardFrameAncestors: [], publicPath: '', publicUrl: null, oidc: null },
    join(tmpdir(), randomUUID()),
  );
  await app.init();

  const reply = await app.inject({ url: '/' });

  expect([reply.statusCode, reply.body]).toEqual([503, expect.stringContaining('npm run build')]);
});
