import { Body, Controller, Get, Param, Put } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiParam, ApiTags } from '@nestjs/swagger';
import { Allow, AllowAboutCaller, Caller, READERS, type CallerKey } from '#access';
import { Database, NotFoundError, Operation } from '#platform';
import { TYPE_NAME, type EventType } from '../event-type.js';
import { fieldsOf } from '../schemas/fields.js';
import { readCatalogue } from '../type-rows.js';
import { EventTypeDefinition, EventTypeList, NewEventType } from './event-type.dto.js';
import { SaveEventType } from './save-event-type.js';

const show = (type: EventType): EventTypeDefinition => ({ ...type, fields: fieldsOf(type.schema) });

const NamedInPath = ApiParam({
  name: 'name',
  description: "The type's name.",
  schema: { type: 'string', pattern: TYPE_NAME.pattern.source },
});

@ApiTags('Event types')
@Controller('v1/event-types')
export class EventTypesController {
  constructor(
    private readonly commands: CommandBus,
    private readonly database: Database,
  ) {}

  @Get()
  @AllowAboutCaller('producer', 'provisioner', ...READERS)
  @Operation('List the event types', { returns: EventTypeList })
  async listEventTypes(): Promise<EventTypeList> {
    return { data: (await this.database.read(readCatalogue)).all.map(show) };
  }

  @Get(':name')
  @NamedInPath
  @AllowAboutCaller('producer', 'provisioner', ...READERS)
  @Operation('Read an event type', { returns: EventTypeDefinition })
  async getEventType(@Param('name') name: string): Promise<EventTypeDefinition> {
    const type = (await this.database.read(readCatalogue)).get(name);
    if (!type) throw new NotFoundError('There is no event type of that name.');
    return show(type);
  }

  @Put(':name')
  @NamedInPath
  @Allow()
  @Operation('Make or change an event type', {
    returns: EventTypeDefinition,
    description:
      'Replaces the whole definition, at once in every process. A name is lower-case words joined by dots. ' +
      'Left out, the `schema` and `example` of a built-in type are those that it began with.',
    conflict: 'The change could break a receiver, or there are 200 types already.',
    bodyBytes: 256 * 1024,
  })
  async putEventType(
    @Param('name') name: string,
    @Body() given: NewEventType,
    @Caller() caller: CallerKey,
  ): Promise<EventTypeDefinition> {
    return show(await this.commands.execute(new SaveEventType({ name, given, actor: caller.id })));
  }
}
