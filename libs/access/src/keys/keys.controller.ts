import { Controller, Delete, Get, Param, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { ConflictError, Operation } from '#platform';
import { Allow, AllowAboutCaller, Caller, READERS, type CallerKey } from '../roles/access.js';
import { ApiKeyFilter, ApiKeyPage, Me, showMe } from './api-key.dto.js';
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
  @AllowAboutCaller('provisioner', ...READERS)
  @Operation('Describe the calling key', { returns: Me })
  getMe(@Caller() caller: CallerKey): Me {
    return showMe(caller);
  }

  @Delete('me/session')
  @Allow('auditor', 'support')
  @Operation("End the calling key, if it comes from a sign-in with the company's account", {
    status: 204,
    description: 'As if it were revoked.',
    conflict: 'The key is not such a session.',
  })
  endSession(@Caller() { id, kind }: CallerKey): Promise<void> {
    if (kind !== 'session') throw new ConflictError('This key is not a session. An admin can revoke it.');
    return this.commands.execute(new RevokeApiKey({ keyId: id, actor: id }));
  }

  @Get('api-keys')
  @Allow('admin')
  @Operation('List keys, expired ones too, and live dashboard links and sessions', { returns: ApiKeyPage })
  listApiKeys(@Query() filter: ApiKeyFilter): Promise<ApiKeyPage> {
    return this.queries.execute(new ListApiKeys({ filter }));
  }

  @Delete('api-keys/:id')
  @Allow('admin')
  @Operation('Revoke a key', {
    status: 204,
    description: 'It stops working in every process within 5 seconds, and so do the dashboard links that it made.',
    conflict: 'The key is `ADMIN_API_KEY`.',
  })
  revokeApiKey(@Param('id') id: string, @Caller() caller: CallerKey): Promise<void> {
    return this.commands.execute(new RevokeApiKey({ keyId: id, actor: caller.id }));
  }
}
