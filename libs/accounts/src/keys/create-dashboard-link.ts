import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore } from '#event-store';
import { ForbiddenError, fromUuid, Settings } from '#platform';
import { lockAccount } from '../accounts/account-rows.js';
import type { CallerKey } from './access.js';
import type { DashboardLink, NewDashboardLink } from './api-key.dto.js';
import { issueKey } from './issue-key.js';

/** Each new link clears away more expired ones than it will add, so the table needs no sweep of its own. */
const DELETE_EXPIRED_LINKS = `
  DELETE FROM api_keys WHERE id = ANY (ARRAY(
    SELECT id FROM api_keys WHERE kind = 'link' AND expires_at < $1 LIMIT 20 FOR UPDATE SKIP LOCKED
  ))`;

export class CreateDashboardLink extends Command<DashboardLink> {
  constructor(
    readonly accountId: string,
    readonly input: NewDashboardLink,
    readonly issuer: CallerKey,
  ) {
    super();
  }
}

@CommandHandler(CreateDashboardLink)
export class CreateDashboardLinkHandler implements ICommandHandler<CreateDashboardLink> {
  constructor(
    private readonly eventStore: EventStore,
    private readonly settings: Settings,
  ) {}

  async execute({ accountId, input, issuer }: CreateDashboardLink): Promise<DashboardLink> {
    if (issuer.kind === 'link')
      throw new ForbiddenError('A dashboard link cannot make links: it would never have to expire.');
    return this.eventStore.write(async (tx) => {
      await lockAccount(tx, accountId);
      const asked = new Date(tx.now.getTime() + input.expires_in_seconds * 1000);
      const expiresAt = issuer.expiresAt && issuer.expiresAt < asked ? issuer.expiresAt : asked;
      const name = { text: input.name ?? null, inHistory: this.settings.historyNames };
      const facts = { kind: 'link', role: 'account', accountId, name, expiresAt } as const;
      const { row, key: token } = await issueKey(tx, facts, issuer);
      tx.send({ text: DELETE_EXPIRED_LINKS, values: [tx.now] });
      const url = `${this.settings.publicUrl}/#token=${token}`;
      return { id: fromUuid('key', row.uuid), url, token, expires_at: expiresAt };
    });
  }
}
