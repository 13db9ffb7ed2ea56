import { Body, Controller, Post } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, Call, type AccountCall } from '#access';
import { Operation } from '#platform';
import { PreviewEndpoint } from './preview-endpoint.js';
import { Preview, PreviewRequest } from './preview.dto.js';

@ApiTags('Endpoints')
@Controller('v1/accounts/:account_id/endpoints')
export class PreviewController {
  constructor(private readonly queries: QueryBus) {}

  @Post('preview')
  @Allow('account')
  @Operation('Try a filter, a type or a template', {
    returns: Preview,
    description: "On the account's last 20 messages, of `event_types` if that is given. Nothing is saved or sent.",
  })
  previewEndpoint(@Call() call: AccountCall, @Body() request: PreviewRequest): Promise<Preview> {
    return this.queries.execute(new PreviewEndpoint({ ...call, request }));
  }
}
