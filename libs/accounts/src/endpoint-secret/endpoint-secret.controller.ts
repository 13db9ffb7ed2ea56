import { Body, Controller, Delete, Get, Header, Param, Post, Res } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Allow, Caller, type CallerKey } from '#access';
import { Operation } from '#platform';
import { Condition, GivesEtag, TakesIfMatch, TakesIfNoneMatch, withEtag } from '../etags.js';
import { RotatedSecret, Rotation, Secret } from '../secrets/secret.dto.js';
import { EndEndpointOverlap } from './end-endpoint-overlap.js';
import { ReadEndpointSecret } from './read-endpoint-secret.js';
import { RotateEndpointSecret } from './rotate-endpoint-secret.js';

@ApiTags('Endpoints')
@Controller('v1/accounts/:account_id/endpoints/:id/secret')
export class EndpointSecretController {
  constructor(private readonly commands: CommandBus) {}

  @Get()
  @Allow('account')
  @Header('Cache-Control', 'no-store')
  @Operation("Read an endpoint's own secret", {
    returns: Secret,
    description: 'It is 404 if the endpoint has none. The read is an event, at most one an hour for each key.',
  })
  @GivesEtag()
  async getEndpointSecret(
    @Param('account_id') accountId: string,
    @Param('id') id: string,
    @Caller() caller: CallerKey,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Secret> {
    return withEtag(reply, await this.commands.execute(new ReadEndpointSecret(accountId, id, caller.id)));
  }

  @Post('rotate')
  @Allow('account')
  @Operation("Rotate an endpoint's own secret", {
    returns: RotatedSecret,
    description: "An endpoint that has none gets one, and the account's secret is the previous one of the overlap.",
    conflict: 'An overlap is in force, and `overlap_seconds` is not 0.',
  })
  @TakesIfMatch()
  @TakesIfNoneMatch('secret of its own')
  @GivesEtag()
  async rotateEndpointSecret(
    @Param('account_id') accountId: string,
    @Param('id') id: string,
    @Body() input: Rotation,
    @Caller() caller: CallerKey,
    @Condition('if-match') ifMatch: string | undefined,
    @Condition('if-none-match') ifNoneMatch: string | undefined,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<RotatedSecret> {
    const command = new RotateEndpointSecret(accountId, id, input, caller.id, ifMatch, ifNoneMatch === '*');
    return withEtag(reply, await this.commands.execute(command));
  }

  @Delete('previous')
  @Allow('account')
  @Operation("End the overlap of an endpoint's rotation", {
    status: 204,
    description: 'The previous secret stops signing, and the new one stays. With no overlap in force, nothing changes.',
  })
  @TakesIfMatch()
  @GivesEtag(204)
  async endEndpointOverlap(
    @Param('account_id') accountId: string,
    @Param('id') id: string,
    @Caller() caller: CallerKey,
    @Condition('if-match') ifMatch: string | undefined,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<void> {
    reply.header('etag', await this.commands.execute(new EndEndpointOverlap(accountId, id, caller.id, ifMatch)));
  }
}
