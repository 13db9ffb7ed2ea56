import { Body, Controller, Post, Req } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import {
  Allow,
  Call,
  Caller,
  CreatedApiKey,
  DashboardLink,
  NewApiKey,
  NewDashboardLink,
  type AccountCall,
  type CallerKey,
} from '#access';
import { Operation, originOfRequest } from '#platform';
import { ACCOUNT_CLOSED } from '../accounts/account-rows.js';
import { CreateApiKey } from './create-api-key.js';
import { CreateDashboardLink } from './create-dashboard-link.js';

/** These are not in `access`, because a key for an account is made under that account's lock. */
@ApiTags('Keys')
@Controller('v1')
export class NewKeysController {
  constructor(private readonly commands: CommandBus) {}

  @Post('api-keys')
  @Allow('admin')
  @Operation('Make a key', { status: 201, returns: CreatedApiKey, conflict: ACCOUNT_CLOSED })
  createApiKey(@Body() input: NewApiKey, @Caller() caller: CallerKey): Promise<CreatedApiKey> {
    return this.commands.execute(new CreateApiKey({ input, issuer: caller }));
  }

  @Post('accounts/:account_id/dashboard-links')
  @Allow('provisioner', 'account')
  @Operation('Make a short-lived link to the dashboard', {
    status: 201,
    returns: DashboardLink,
    conflict: ACCOUNT_CLOSED,
  })
  createDashboardLink(
    @Call() call: AccountCall,
    @Body() input: NewDashboardLink,
    @Req() request: FastifyRequest,
  ): Promise<DashboardLink> {
    return this.commands.execute(new CreateDashboardLink({ ...call, input, origin: originOfRequest(request) }));
  }
}
