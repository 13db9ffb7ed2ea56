import { Body, Controller, Get, Post } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, Call, OPERATORS, READERS, type AccountCall } from '#access';
import { Operation } from '#platform';
import { Dismiss } from './dismiss.js';
import { ListUndelivered } from './list-undelivered.js';
import { Recover } from './recover.js';
import { Dismissed, Recovered, UndeliveredList, UndeliveredScope } from './undelivered.dto.js';

@ApiTags('Deliveries')
@Controller('v1/accounts/:account_id/undelivered')
export class UndeliveredController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Get()
  @Allow(...READERS)
  @Operation('Count what has not arrived', {
    returns: UndeliveredList,
    description: 'For each destination, what waits for a retry and what is owed, however old. Test sends do not count.',
  })
  listUndelivered(@Call() call: AccountCall): Promise<UndeliveredList> {
    return this.queries.execute(new ListUndelivered(call));
  }

  @Post('recover')
  @Allow(...OPERATORS)
  @Operation('Recover what has not arrived', {
    status: 202,
    returns: Recovered,
    description: 'Sends, once each, what waits for a retry and what is owed: at one destination, or at all.',
    conflict: 'The endpoint named is disabled, and this is not a dry run.',
  })
  async recover(@Call() call: AccountCall, @Body() scope: UndeliveredScope): Promise<Recovered> {
    const { count, paused, filtered, disabled, as_of } = await this.commands.execute(new Recover({ ...call, scope }));
    return { count, paused, filtered, disabled, as_of };
  }

  @Post('dismiss')
  @Allow(...OPERATORS)
  @Operation('Dismiss what is owed', {
    status: 202,
    returns: Dismissed,
    description: 'It leaves the list, and can then be sent only one by one. What waits for a retry stays.',
  })
  dismissUndelivered(@Call() call: AccountCall, @Body() scope: UndeliveredScope): Promise<Dismissed> {
    return this.commands.execute(new Dismiss({ ...call, scope }));
  }
}
