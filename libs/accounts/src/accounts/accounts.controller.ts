import { Body, Controller, Delete, Get, Header, Param, Post, Put, Query, Res } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiCreatedResponse, ApiHeader, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Allow, Caller, READERS, type CallerKey } from '#access';
import { Operation, problemResponse } from '#platform';
import { Condition, GivesEtag, TakesIfMatch, withEtag } from '../etags.js';
import { RotatedSecret, Rotation, Secret } from '../secrets/secret.dto.js';
import { ACCOUNT_CLOSED } from './account-rows.js';
import { Account, AccountChanges, AccountFilter, AccountPage, SavedAccount } from './account.dto.js';
import { EndOverlap } from './end-overlap.js';
import { GetAccount } from './get-account.js';
import { ListAccounts } from './list-accounts.js';
import { PutAccount } from './put-account.js';
import { ReadSecret } from './read-secret.js';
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
  @Allow('provisioner', ...READERS)
  @Operation('Read an account', { returns: Account })
  getAccount(@Param('account_id') accountId: string, @Caller() caller: CallerKey): Promise<Account> {
    return this.queries.execute(new GetAccount(accountId, caller));
  }

  @Put(':account_id')
  @Allow('provisioner', 'account')
  @Operation('Create or update an account', {
    returns: SavedAccount,
    conflict: 'The account has another secret, or is closed.',
  })
  @ApiCreatedResponse({ type: SavedAccount, description: 'The account is new.' })
  @ApiHeader({ name: 'If-None-Match', required: false, description: '`*` creates the account only if it is new.' })
  @ApiResponse({ status: 412, ...problemResponse('The account exists, and `If-None-Match` is `*`.') })
  async putAccount(
    @Param('account_id') accountId: string,
    @Body() input: AccountChanges,
    @Caller() caller: CallerKey,
    @Condition('if-none-match') ifNoneMatch: string | undefined,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SavedAccount> {
    const command = new PutAccount(accountId, input, caller, ifNoneMatch === '*');
    const { account, created } = await this.commands.execute(command);
    if (created) reply.status(201);
    return account;
  }

  @Get(':account_id/secret')
  @Allow('account')
  @Header('Cache-Control', 'no-store')
  @Operation('Read the signing secret', {
    returns: Secret,
    description: 'The read is an event, at most one an hour for each key.',
    conflict: ACCOUNT_CLOSED,
  })
  @GivesEtag()
  async getSecret(
    @Param('account_id') accountId: string,
    @Caller() caller: CallerKey,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Secret> {
    return withEtag(reply, await this.commands.execute(new ReadSecret(accountId, caller.id)));
  }

  @Post(':account_id/secret/rotate')
  @Allow('account')
  @Operation('Rotate the signing secret', {
    returns: RotatedSecret,
    description:
      'During the overlap `webhook-signature` carries a signature for each secret, and `X-PdfRelay-Signature` ' +
      'stays on the old one. An account that has a key pair gets a new one, with the same overlap.',
    conflict: 'An overlap is in force, and `overlap_seconds` is not 0; or the account is closed.',
  })
  @TakesIfMatch()
  @GivesEtag()
  async rotateSecret(
    @Param('account_id') accountId: string,
    @Body() input: Rotation,
    @Caller() caller: CallerKey,
    @Condition('if-match') ifMatch: string | undefined,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<RotatedSecret> {
    return withEtag(reply, await this.commands.execute(new RotateSecret(accountId, input, caller.id, ifMatch)));
  }

  @Delete(':account_id/secret/previous')
  @Allow('account')
  @Operation('End the overlap of a rotation', {
    status: 204,
    description: 'The previous secret stops signing, and the new one stays. With no overlap in force, nothing changes.',
    conflict: ACCOUNT_CLOSED,
  })
  @TakesIfMatch()
  @GivesEtag(204)
  async endOverlap(
    @Param('account_id') accountId: string,
    @Caller() caller: CallerKey,
    @Condition('if-match') ifMatch: string | undefined,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<void> {
    reply.header('etag', await this.commands.execute(new EndOverlap(accountId, caller.id, ifMatch)));
  }
}
