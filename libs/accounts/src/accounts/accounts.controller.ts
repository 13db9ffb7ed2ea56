import { Body, Controller, Get, Header, Param, Post, Put, Query, Res } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiCreatedResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Operation } from '#platform';
import { Allow, Caller, READERS, type CallerKey } from '../keys/access.js';
import {
  Account,
  AccountFilter,
  AccountChanges,
  AccountPage,
  RotatedSecret,
  Rotation,
  SavedAccount,
  Secret,
} from './account.dto.js';
import { GetAccount } from './get-account.js';
import { GetSecret } from './get-secret.js';
import { ListAccounts } from './list-accounts.js';
import { PutAccount } from './put-account.js';
import { RotateSecret } from './rotate-secret.js';

@ApiTags('Accounts')
@Controller('v1/accounts')
export class AccountsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Get()
  @Allow('auditor', 'support')
  @Operation('List accounts', { returns: AccountPage })
  listAccounts(@Query() filter: AccountFilter): Promise<AccountPage> {
    return this.queries.execute(new ListAccounts(filter));
  }

  @Get(':account_id')
  @Allow(...READERS)
  @Operation('Read an account', { returns: Account })
  getAccount(@Param('account_id') accountId: string): Promise<Account> {
    return this.queries.execute(new GetAccount(accountId));
  }

  @Put(':account_id')
  @Allow('account')
  @Operation('Create or update an account', { returns: SavedAccount, conflict: 'The account has another secret.' })
  @ApiCreatedResponse({ type: SavedAccount, description: 'The account is new.' })
  async putAccount(
    @Param('account_id') accountId: string,
    @Body() input: AccountChanges,
    @Caller() caller: CallerKey,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SavedAccount> {
    const { account, created } = await this.commands.execute(new PutAccount(accountId, input, caller.id));
    if (created) reply.status(201);
    return account;
  }

  @Get(':account_id/secret')
  @Allow('account')
  @Header('Cache-Control', 'no-store')
  @Operation('Read the signing secret', { returns: Secret })
  getSecret(@Param('account_id') accountId: string): Promise<Secret> {
    return this.queries.execute(new GetSecret(accountId));
  }

  @Post(':account_id/secret/rotate')
  @Allow('account')
  @Operation('Rotate the signing secret', {
    returns: RotatedSecret,
    description:
      'During the overlap `webhook-signature` carries a signature for each secret, and `X-PdfRelay-Signature` ' +
      'stays on the old one.',
    conflict: 'An overlap is in force, and `overlap_seconds` is not 0.',
  })
  rotateSecret(
    @Param('account_id') accountId: string,
    @Body() input: Rotation,
    @Caller() caller: CallerKey,
  ): Promise<RotatedSecret> {
    return this.commands.execute(new RotateSecret(accountId, input, caller.id));
  }
}
