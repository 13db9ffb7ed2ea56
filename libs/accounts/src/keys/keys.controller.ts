import { Body, Controller, Delete, Get, Param, Post, Query, Req } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Operation, originOfRequest } from '#platform';
import { ACCOUNT_CLOSED } from '../accounts/account-rows.js';
import { Allow, AllowAboutCaller, Caller, READERS, type CallerKey } from './access.js';
import {
  ApiKeyFilter,
  ApiKeyPage,
  DashboardLink,
  Me,
  CreatedApiKey,
  NewApiKey,
  NewDashboardLink,
  showMe,
} from './api-key.dto.js';
import { CreateApiKey } from './create-api-key.js';
import { CreateDashboardLink } from './create-dashboard-link.js';
import { ListApiKeys } from './list-api-keys.js';
import { RevokeApiKey } from './revoke-api-key.js';

@ApiTags('Keys')
@Controller('v1')
export class KeysController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Get('me')
  @AllowAboutCaller(...READERS)
  @Operation('Describe the calling key', { returns: Me })
  getMe(@Caller() caller: CallerKey): Me {
    return showMe(caller);
  }

  @Get('api-keys')
  @Allow('admin')
  @Operation('List keys, expired ones too, and live dashboard links', { returns: ApiKeyPage })
  listApiKeys(@Query() filter: ApiKeyFilter): Promise<ApiKeyPage> {
    return this.queries.execute(new ListApiKeys(filter));
  }

  @Post('api-keys')
  @Allow('admin')
  @Operation('Make a key', { status: 201, returns: CreatedApiKey, conflict: ACCOUNT_CLOSED })
  createApiKey(@Body() input: NewApiKey, @Caller() caller: CallerKey): Promise<CreatedApiKey> {
    return this.commands.execute(new CreateApiKey(input, caller));
  }

  @Delete('api-keys/:id')
  @Allow('admin')
  @Operation('Revoke a key', {
    status: 204,
    description: 'It stops working in every process within 5 seconds, and so do the dashboard links that it made.',
    conflict: 'The key is `ADMIN_API_KEY`.',
  })
  revokeApiKey(@Param('id') id: string, @Caller() caller: CallerKey): Promise<void> {
    return this.commands.execute(new RevokeApiKey(id, caller.id));
  }

  @Post('accounts/:account_id/dashboard-links')
  @Allow('account')
  @Operation('Make a short-lived link to the dashboard', {
    status: 201,
    returns: DashboardLink,
    conflict: ACCOUNT_CLOSED,
  })
  createDashboardLink(
    @Param('account_id') accountId: string,
    @Body() input: NewDashboardLink,
    @Caller() caller: CallerKey,
    @Req() request: FastifyRequest,
  ): Promise<DashboardLink> {
    return this.commands.execute(new CreateDashboardLink(accountId, input, caller, originOfRequest(request)));
  }
}
