import { Controller, Delete, Get, Param, Query } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '#platform';
import { Allow, Caller, type CallerKey } from '../roles/access.js';
import { EraseStaffName } from '../staff/erase-staff-name.js';
import { ActorIds, Actors } from './actor.dto.js';
import { ListActors } from './list-actors.js';

@ApiTags('Audit')
@Controller('v1/audit/actors')
export class ActorsController {
  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
  ) {}

  @Get()
  @Allow('auditor', 'support')
  @Operation('Name the keys that acted in history', {
    returns: Actors,
    description:
      'Revoked and expired keys too. A name of which history has only the digest is given until it is erased.',
  })
  listActors(@Query() { ids }: ActorIds): Promise<Actors> {
    return this.queries.execute(new ListActors({ ids: ids.split(',') }));
  }

  @Delete(':id/name')
  @Allow('admin')
  @Operation("Erase the name of a person who signed in with the company's account", {
    status: 204,
    description: 'Give any one of their sessions. All of them end, and lose the name for good. Their events stay.',
  })
  eraseStaffName(@Param('id') id: string, @Caller() caller: CallerKey): Promise<void> {
    return this.commands.execute(new EraseStaffName({ keyId: id, actor: caller.id }));
  }
}
