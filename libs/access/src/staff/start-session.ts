import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore } from '#event-store';
import { CommandOf, type StaffRole } from '#platform';
import { clearAwayEndedKeys } from '../keys/ended-keys.js';
import { issueKey } from '../keys/issue-key.js';
import { nameOf, type Claims } from './person.js';

const SESSION_MS = 8 * 3_600_000;

/** Gives the key of a person for whom the identity provider has vouched. */
export class StartSession extends CommandOf<{ claims: Claims; role: StaffRole }, string>() {}

@CommandHandler(StartSession)
export class StartSessionHandler implements ICommandHandler<StartSession> {
  constructor(private readonly eventStore: EventStore) {}

  execute({ claims, role }: StartSession): Promise<string> {
    return this.eventStore.write(async (tx) => {
      const expires_at = new Date(tx.now.getTime() + SESSION_MS).toISOString();
      const { row, key } = await issueKey(tx, 'itself', {
        accountId: null,
        name: nameOf(claims),
        event: (named) => ({ type: 'StaffSignedIn', data: { role, ...named, expires_at } }),
      });
      tx.send({ text: 'INSERT INTO staff_sessions (key_id, subject) VALUES ($1, $2)', values: [row.id, claims.sub] });
      clearAwayEndedKeys(tx);
      return key;
    });
  }
}
