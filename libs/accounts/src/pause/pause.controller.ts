import { Body, Controller, Param, Post, Res } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Allow, Caller, OPERATORS, urlMaskingFor, type CallerKey } from '#access';
import { Operation, TimeField } from '#platform';
import { ACCOUNT_CLOSED } from '../accounts/account-rows.js';
import { Account } from '../accounts/account.dto.js';
import { Endpoint } from '../endpoints/endpoint.dto.js';
import { Condition, GivesEtag, TakesIfNoneMatch, withEtag } from '../etags.js';
import { ChangeAccountPause } from './pause-account.js';
import { ChangeEndpointPause } from './pause-endpoint.js';
import type { PauseRequest } from './pause.js';

const PAUSING =
  'Messages are still routed, and their deliveries wait: nothing is sent but tests, and no retry is used up. ' +
  'Pausing again replaces `until`.';
const RESUMING = 'What waited is sent, within any rate limit. If it is not paused, nothing changes.';

export class Pause {
  @TimeField('When to resume by itself. Left out, the pause lasts until a call ends it.', {
    optional: true,
    nullable: true,
  })
  until?: Date | null;
}

@Controller('v1/accounts/:account_id')
export class PauseController {
  constructor(private readonly commands: CommandBus) {}

  @Post('pause')
  @ApiTags('Accounts')
  @Allow(...OPERATORS)
  @Operation('Pause an account', { returns: Account, description: PAUSING, conflict: ACCOUNT_CLOSED })
  @TakesIfNoneMatch('pause')
  pauseAccount(
    @Param('account_id') accountId: string,
    @Body() { until = null }: Pause,
    @Condition('if-none-match') ifNoneMatch: string | undefined,
    @Caller() caller: CallerKey,
  ): Promise<Account> {
    return this.commands.execute(
      new ChangeAccountPause(accountId, { type: 'pause', until, onlyIfNone: ifNoneMatch === '*' }, caller.id),
    );
  }

  @Post('resume')
  @ApiTags('Accounts')
  @Allow(...OPERATORS)
  @Operation('Resume an account', {
    returns: Account,
    description: `${RESUMING} An endpoint's own pause stays.`,
    conflict: ACCOUNT_CLOSED,
  })
  resumeAccount(@Param('account_id') accountId: string, @Caller() caller: CallerKey): Promise<Account> {
    return this.commands.execute(new ChangeAccountPause(accountId, { type: 'resume' }, caller.id));
  }

  @Post('endpoints/:id/pause')
  @ApiTags('Endpoints')
  @Allow(...OPERATORS)
  @Operation('Pause an endpoint', { returns: Endpoint, description: PAUSING })
  @GivesEtag()
  @TakesIfNoneMatch('pause')
  pauseEndpoint(
    @Param('account_id') accountId: string,
    @Param('id') id: string,
    @Body() { until = null }: Pause,
    @Condition('if-none-match') ifNoneMatch: string | undefined,
    @Caller() caller: CallerKey,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Endpoint> {
    return this.changeEndpoint(accountId, id, { type: 'pause', until, onlyIfNone: ifNoneMatch === '*' }, caller, reply);
  }

  @Post('endpoints/:id/resume')
  @ApiTags('Endpoints')
  @Allow(...OPERATORS)
  @Operation('Resume an endpoint', { returns: Endpoint, description: `${RESUMING} The account's own pause stays.` })
  @GivesEtag()
  resumeEndpoint(
    @Param('account_id') accountId: string,
    @Param('id') id: string,
    @Caller() caller: CallerKey,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Endpoint> {
    return this.changeEndpoint(accountId, id, { type: 'resume' }, caller, reply);
  }

  private async changeEndpoint(
    accountId: string,
    id: string,
    request: PauseRequest,
    caller: CallerKey,
    reply: FastifyReply,
  ): Promise<Endpoint> {
    const command = new ChangeEndpointPause(accountId, id, request, caller.id, urlMaskingFor(caller));
    const endpoint = await this.commands.execute(command);
    return withEtag(reply, { body: endpoint, etag: endpoint.etag });
  }
}
