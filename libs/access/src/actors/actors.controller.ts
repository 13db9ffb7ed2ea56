import { Controller, Get, Query } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '#platform';
import { Allow } from '../roles/access.js';
import { ActorIds, Actors } from './actor.dto.js';
import { ListActors } from './list-actors.js';

@ApiTags('Audit')
@Controller('v1/audit/actors')
export class ActorsController {
  constructor(private readonly queries: QueryBus) {}

  @Get()
  @Allow('auditor', 'support')
  @Operation('Name the keys that acted in history', {
    returns: Actors,
    description:
      'Revoked and expired keys too. A name of which history has only the digest is given until it is erased.',
  })
  listActors(@Query() { ids }: ActorIds): Promise<Actors> {
    return this.queries.execute(new ListActors(ids.split(',')));
  }
}
