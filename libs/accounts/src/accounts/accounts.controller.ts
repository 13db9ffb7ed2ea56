import { Body, Controller, Delete, Get, Header, Post, Put, Query, Res } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiCreatedResponse, ApiHeader, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Allow, Call, READERS, type AccountCall } from '#access';
import { Operation, problemResponse } from '#platform';
import { GivesEtag, Tagged, TakesIfMatch } from '../etags.js';
import { EndOverlap } from '../secrets/end-overlap.js';
import { ReadSecret } from '../secrets/read-secret.js';
import { RotatedSecret, Rotation, Secret } from '../secrets/secret.dto.js';
import { ACCOUNT_CLOSED } from './account-rows.js';
import { Account, AccountChanges, AccountFilter, AccountPage, SavedAccount } from './account.dto.js';
import { GetAccount } from './get-account.js';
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
    return this.queries.execute(new ListAccounts({ filter }));
  }

  @Get(':account_id')
  @Allow('provisioner', ...READERS)
  @Operation('Read an account', { returns: Account })
  getAccount(@Call() call: AccountCall): Promise<Account> {
    return this.queries.execute(new GetAccount(call));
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
    @Call() call: AccountCall,
    @Body() input: AccountChanges,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SavedAccount> {
    const command = new PutAccount({ ...call, input });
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
  getSecret(@Call() call: AccountCall): Promise<Tagged<Secret>> {
    return this.commands.execute(new ReadSecret(call));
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
  rotateSecret(@Call() call: AccountCall, @Body() input: Rotation): Promise<Tagged<RotatedSecret>> {
    return this.commands.execute(new RotateSecret({ ...call, input }));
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
  endOverlap(@Call() call: AccountCall): Promise<Tagged<void>> {
    return this.commands.execute(new EndOverlap(call));
  }
}
