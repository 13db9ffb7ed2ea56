import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore, readStreams } from '#event-store';
import { CommandOf, fromUuid, isId, NotFoundError, toUuid } from '#platform';
import { appendEvents, type KeyEvent } from '../events.js';
import { KeyRing } from '../keys/key-ring.js';
import { revokeKey } from '../keys/revoke-api-key.js';
import { eraseNamesByDigest } from '../names/history-names.js';

const FORGET_SESSIONS = `
  DELETE FROM staff_sessions WHERE subject = (SELECT subject FROM staff_sessions WHERE key_id = $1) RETURNING key_id`;

/** Ends every session of the person who had this one, and erases their name from all of them. */
export class EraseStaffName extends CommandOf<{ keyId: string; actor: string }>() {}

@CommandHandler(EraseStaffName)
export class EraseStaffNameHandler implements ICommandHandler<EraseStaffName> {
  constructor(
    private readonly eventStore: EventStore,
    private readonly keyRing: KeyRing,
  ) {}

  async execute({ keyId, actor }: EraseStaffName): Promise<void> {
    await this.eventStore.write(async (tx) => {
      const rows = isId('key', keyId) ? await tx.query<{ key_id: string }>(FORGET_SESSIONS, [toUuid(keyId)]) : [];
      if (rows.length === 0) {
        throw new NotFoundError(`${keyId} is not a session of staff who signed in, or its name is erased already.`);
      }
      const sessions = rows.map(({ key_id }) => fromUuid('key', key_id));
      const events = await readStreams<KeyEvent>(tx, sessions);
      eraseNamesByDigest(
        tx,
        events.flatMap(({ data }) => ('name' in data ? (data.name_sha256 ?? []) : [])),
      );
      for (const last of new Map(events.map((event) => [event.stream, event])).values()) {
        const { stream } = last;
        const version = last.version + ((await revokeKey(tx, stream, actor)) ? 2 : 1);
        const occurredAt = last.occurredAt > tx.now ? last.occurredAt : tx.now;
        appendEvents(tx, [{ type: 'StaffNameErased', data: {}, stream, version, accountId: null, occurredAt, actor }]);
      }
    });
    this.keyRing.forget();
  }
}
