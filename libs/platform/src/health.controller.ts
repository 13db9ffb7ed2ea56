import { Controller, Get, Res } from '@nestjs/common';
import { ApiProperty, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Operation, Public } from './http/index.js';
import { Readiness } from './readiness.js';

export class Health {
  @ApiProperty({ enum: ['ok', 'unavailable'] })
  status!: 'ok' | 'unavailable';

  @ApiProperty({
    type: 'object',
    additionalProperties: { type: 'string', enum: ['up', 'down'] },
    description: 'Each part that this process needs. The log says why one is down.',
    example: { database: 'up', kafka: 'down' },
  })
  checks!: Record<string, 'up' | 'down'>;
}

@ApiTags('Health')
@Public()
@Controller('health')
export class HealthController {
  constructor(private readonly readiness: Readiness) {}

  @Get('live')
  @Operation('Whether the process is running', { returns: Health })
  getLiveness(): Health {
    return { status: 'ok', checks: {} };
  }

  /** Needs no key, so it names the part that is down but not the cause, which may name hosts. */
  @Get('ready')
  @Operation('Whether the process can do the work of its roles', { returns: Health })
  @ApiResponse({ status: 503, type: Health, description: 'A part is down.' })
  async getReadiness(@Res({ passthrough: true }) reply: FastifyReply): Promise<Health> {
    const parts = await this.readiness.problems();
    const ready = parts.every(({ problem, essential }) => problem === null || !essential);
    if (!ready) void reply.status(503).header('Retry-After', '2');
    return {
      status: ready ? 'ok' : 'unavailable',
      checks: Object.fromEntries(parts.map(({ part, problem }) => [part, problem === null ? 'up' : 'down'])),
    };
  }
}
