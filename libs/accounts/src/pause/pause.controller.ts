import { Body, Controller, Post } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, Call, OPERATORS, type AccountCall, type ItemCall } from '#access';
import { Operation, TimeField } from '#platform';
import { ACCOUNT_CLOSED } from '../accounts/account-rows.js';
import { Account } from '../accounts/account.dto.js';
import { Endpoint } from '../endpoints/endpoint.dto.js';
import { GivesEtag, TakesIfNoneMatch } from '../etags.js';
import { ChangeAccountPause } from './pause-account.js';
import { ChangeEndpointPause } from './pause-endpoint.js';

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
  pauseAccount(@Call() call: AccountCall, @Body() { until = null }: Pause): Promise<Account> {
    const request = { type: 'pause', until, onlyIfNone: call.onlyIfNew } as const;
    return this.commands.execute(new ChangeAccountPause({ ...call, request }));
  }

  @Post('resume')
  @ApiTags('Accounts')
  @Allow(...OPERATORS)
  @Operation('Resume an account', {
    returns: Account,
    description: `${RESUMING} An endpoint's own pause stays.`,
    conflict: ACCOUNT_CLOSED,
  })
  resumeAccount(@Call() call: AccountCall): Promise<Account> {
    return this.commands.execute(new ChangeAccountPause({ ...call, request: { type: 'resume' } }));
  }

  @Post('endpoints/:id/pause')
  @ApiTags('Endpoints')
  @Allow(...OPERATORS)
  @Operation('Pause an endpoint', { returns: Endpoint, description: PAUSING })
  @GivesEtag()
  @TakesIfNoneMatch('pause')
  pauseEndpoint(@Call() call: ItemCall, @Body() { until = null }: Pause): Promise<Endpoint> {
    const request = { type: 'pause', until, onlyIfNone: call.onlyIfNew } as const;
    return this.commands.execute(new ChangeEndpointPause({ ...call, request }));
  }

  @Post('endpoints/:id/resume')
  @ApiTags('Endpoints')
  @Allow(...OPERATORS)
  @Operation('Resume an endpoint', { returns: Endpoint, description: `${RESUMING} The account's own pause stays.` })
  @GivesEtag()
  resumeEndpoint(@Call() call: ItemCall): Promise<Endpoint> {
    return this.commands.execute(new ChangeEndpointPause({ ...call, request: { type: 'resume' } }));
  }
}
