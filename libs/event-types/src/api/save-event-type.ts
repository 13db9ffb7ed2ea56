import { isDeepStrictEqual } from 'node:util';
import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore } from '#event-store';
import { CommandOf, ConflictError, uuidOf } from '#platform';
import { asEventType } from '../catalogue.js';
import { TYPE_LIMITS, type EventType } from '../event-type.js';
import { readDefinition, type GivenDefinition } from '../read-definition.js';
import { breaksBetween } from '../schemas/breaks.js';
import { lockTypes, readCatalogue, saveRow, typeRow } from '../type-rows.js';

/** Makes a type, or replaces its definition. The same definition again changes nothing. */
export class SaveEventType extends CommandOf<
  { name: string; given: GivenDefinition & { breaking?: boolean; dry_run?: boolean }; actor: string },
  EventType
>() {}

@CommandHandler(SaveEventType)
export class SaveEventTypeHandler implements ICommandHandler<SaveEventType> {
  constructor(private readonly store: EventStore) {}

  async execute({ name, given, actor }: SaveEventType): Promise<EventType> {
    const definition = await readDefinition(name, given);
    return this.store.write(async (tx) => {
      lockTypes(tx);
      const catalogue = await readCatalogue(tx);
      const before = catalogue.get(name);
      if (before && isDeepStrictEqual(before, { ...before, ...definition })) return before;
      if (!before && catalogue.all.length >= TYPE_LIMITS.types) {
        throw new ConflictError(`There are ${TYPE_LIMITS.types} event types, which is the limit.`);
      }
      const breaks = breaksBetween(before?.schema ?? null, definition.schema);
      if (breaks.length > 0 && !given.breaking) {
        throw new ConflictError(
          `This could break a receiver of ${name}: ${breaks.join('; ')}. Make a new type, or say "breaking": true.`,
        );
      }

      const saves = before ? before.version + Number(!before.built_in) : 1;
      const data = { name, ...definition, ...(breaks.length > 0 && { breaking: true as const }) };
      const event = { stream: `typ_${uuidOf(name)}`, version: saves, type: 'EventTypeSaved' as const, data };
      if (!given.dry_run) {
        saveRow(tx, typeRow(event));
        tx.append([{ ...event, accountId: null, occurredAt: tx.now, actor }]);
      }
      return asEventType({ name, ...definition, saves });
    });
  }
}
