import { Body, Controller, Delete, Get, Header, Post } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, Call, type ItemCall } from '#access';
import { Operation } from '#platform';
import { GivesEtag, Tagged, TakesIfMatch, TakesIfNoneMatch } from '../etags.js';
import { EndOverlap } from '../secrets/end-overlap.js';
import { ReadSecret } from '../secrets/read-secret.js';
import { RotatedSecret, Rotation, Secret } from '../secrets/secret.dto.js';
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
  getEndpointSecret(@Call() call: ItemCall): Promise<Tagged<Secret>> {
    return this.commands.execute(new ReadSecret(call));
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
  rotateEndpointSecret(@Call() call: ItemCall, @Body() input: Rotation): Promise<Tagged<RotatedSecret>> {
    return this.commands.execute(new RotateEndpointSecret({ ...call, input }));
  }

  @Delete('previous')
  @Allow('account')
  @Operation("End the overlap of an endpoint's rotation", {
    status: 204,
    description: 'The previous secret stops signing, and the new one stays. With no overlap in force, nothing changes.',
  })
  @TakesIfMatch()
  @GivesEtag(204)
  endEndpointOverlap(@Call() call: ItemCall): Promise<Tagged<void>> {
    return this.commands.execute(new EndOverlap(call));
  }
}
