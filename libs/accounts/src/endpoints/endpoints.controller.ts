import { Body, Controller, Delete, Get, Param, Patch, Post, Query, Res } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Allow, Caller, READERS, urlMaskingFor, type CallerKey } from '#access';
import { Operation, PageParams } from '#platform';
import { Condition, GivesEtag, TakesIfMatch, withEtag } from '../etags.js';
import { CreateEndpoint, MOST_ENDPOINTS } from './create-endpoint.js';
import { DeleteEndpoint } from './delete-endpoint.js';
import { Endpoint, EndpointChanges, EndpointPage, NewEndpoint, SavedEndpoint } from './endpoint.dto.js';
import { GetEndpoint } from './get-endpoint.js';
import { ListEndpoints } from './list-endpoints.js';
import { UpdateEndpoint } from './update-endpoint.js';

@ApiTags('Endpoints')
@Controller('v1/accounts/:account_id/endpoints')
export class EndpointsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Get()
  @Allow(...READERS)
  @Operation('List endpoints', { returns: EndpointPage })
  listEndpoints(
    @Param('account_id') accountId: string,
    @Query() page: PageParams,
    @Caller() caller: CallerKey,
  ): Promise<EndpointPage> {
    return this.queries.execute(new ListEndpoints(accountId, page, urlMaskingFor(caller)));
  }

  @Post()
  @Allow('account')
  @Operation('Add an endpoint', {
    status: 201,
    returns: SavedEndpoint,
    conflict: `The account already has ${MOST_ENDPOINTS}, or is closed.`,
  })
  @GivesEtag(201)
  async createEndpoint(
    @Param('account_id') accountId: string,
    @Body() input: NewEndpoint,
    @Caller() caller: CallerKey,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SavedEndpoint> {
    const endpoint = await this.commands.execute(new CreateEndpoint(accountId, input, caller));
    return withEtag(reply, { body: endpoint, etag: endpoint.etag });
  }

  @Get(':id')
  @Allow(...READERS)
  @Operation('Read an endpoint', { returns: Endpoint })
  @GivesEtag()
  async getEndpoint(
    @Param('account_id') accountId: string,
    @Param('id') id: string,
    @Caller() caller: CallerKey,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Endpoint> {
    const endpoint = await this.queries.execute(new GetEndpoint(accountId, id, urlMaskingFor(caller)));
    return withEtag(reply, { body: endpoint, etag: endpoint.etag });
  }

  @Patch(':id')
  @Allow('account')
  @Operation('Change an endpoint', {
    returns: SavedEndpoint,
    description: 'Fields that are left out stay as they are.',
  })
  @TakesIfMatch()
  @GivesEtag()
  async updateEndpoint(
    @Param('account_id') accountId: string,
    @Param('id') id: string,
    @Body() changes: EndpointChanges,
    @Caller() caller: CallerKey,
    @Condition('if-match') ifMatch: string | undefined,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SavedEndpoint> {
    const endpoint = await this.commands.execute(new UpdateEndpoint(accountId, id, changes, caller, ifMatch));
    return withEtag(reply, { body: endpoint, etag: endpoint.etag });
  }

  @Delete(':id')
  @Allow('account')
  @Operation('Delete an endpoint', { status: 204, description: 'What is still due to it is cancelled.' })
  @TakesIfMatch()
  deleteEndpoint(
    @Param('account_id') accountId: string,
    @Param('id') id: string,
    @Caller() caller: CallerKey,
    @Condition('if-match') ifMatch: string | undefined,
  ): Promise<void> {
    return this.commands.execute(new DeleteEndpoint(accountId, id, caller.id, ifMatch));
  }
}
