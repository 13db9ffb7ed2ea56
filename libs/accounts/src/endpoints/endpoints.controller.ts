import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, Call, READERS, type AccountCall, type ItemCall } from '#access';
import { Operation, PageParams } from '#platform';
import { GivesEtag, TakesIfMatch } from '../etags.js';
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
  listEndpoints(@Call() call: AccountCall, @Query() page: PageParams): Promise<EndpointPage> {
    return this.queries.execute(new ListEndpoints({ ...call, page }));
  }

  @Post()
  @Allow('account')
  @Operation('Add an endpoint', {
    status: 201,
    returns: SavedEndpoint,
    conflict: `The account already has ${MOST_ENDPOINTS}, or is closed.`,
  })
  @GivesEtag(201)
  createEndpoint(@Call() call: AccountCall, @Body() input: NewEndpoint): Promise<SavedEndpoint> {
    return this.commands.execute(new CreateEndpoint({ ...call, input }));
  }

  @Get(':id')
  @Allow(...READERS)
  @Operation('Read an endpoint', { returns: Endpoint })
  @GivesEtag()
  getEndpoint(@Call() call: ItemCall): Promise<Endpoint> {
    return this.queries.execute(new GetEndpoint(call));
  }

  @Patch(':id')
  @Allow('account')
  @Operation('Change an endpoint', {
    returns: SavedEndpoint,
    description: 'Fields that are left out stay as they are.',
  })
  @TakesIfMatch()
  @GivesEtag()
  updateEndpoint(@Call() call: ItemCall, @Body() changes: EndpointChanges): Promise<SavedEndpoint> {
    return this.commands.execute(new UpdateEndpoint({ ...call, changes }));
  }

  @Delete(':id')
  @Allow('account')
  @Operation('Delete an endpoint', { status: 204, description: 'What is still due to it is cancelled.' })
  @TakesIfMatch()
  deleteEndpoint(@Call() call: ItemCall): Promise<void> {
    return this.commands.execute(new DeleteEndpoint(call));
  }
}
