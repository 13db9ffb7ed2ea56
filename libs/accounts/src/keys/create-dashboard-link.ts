import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import {
  clearAwayEndedKeys,
  ENVIRONMENT_KEY_ID,
  issueKey,
  KeyRing,
  type CallerKey,
  type DashboardLink,
  type NewDashboardLink,
} from '#access';
import { EventStore } from '#event-store';
import { ForbiddenError, fromUuid, Settings } from '#platform';
import { lockAccount } from '../accounts/account-rows.js';

export class CreateDashboardLink extends Command<DashboardLink> {
  constructor(
    readonly accountId: string,
    readonly input: NewDashboardLink,
    readonly issuer: CallerKey,
    /** Where the link points without PUBLIC_URL. */
    readonly origin: string,
  ) {
    super();
  }
}

@CommandHandler(CreateDashboardLink)
export class CreateDashboardLinkHandler implements ICommandHandler<CreateDashboardLink> {
  constructor(
    private readonly eventStore: EventStore,
    private readonly settings: Settings,
    private readonly keyRing: KeyRing,
  ) {}

  async execute({ accountId, input, issuer, origin }: CreateDashboardLink): Promise<DashboardLink> {
    if (issuer.kind === 'link')
      throw new ForbiddenError('A dashboard link cannot make links: it would never have to expire.');
    return this.eventStore.write(async (tx) => {
      await lockAccount(tx, accountId);
      const asked = new Date(tx.now.getTime() + input.expires_in_seconds * 1000);
      const expiresAt = issuer.expiresAt && issuer.expiresAt < asked ? issuer.expiresAt : asked;
      const { row, key: token } = await issueKey(tx, issuer, {
        accountId,
        name: input.name ?? null,
        event: (named) => ({ type: 'DashboardLinkCreated', data: { ...named, expires_at: expiresAt.toISOString() } }),
        adminKeyTag: issuer.id === ENVIRONMENT_KEY_ID ? this.keyRing.adminKeyTag : null,
      });
      clearAwayEndedKeys(tx);
      const url = `${this.settings.publicUrl ?? origin}/#token=${token}`;
      return { id: fromUuid('key', row.id), url, token, expires_at: expiresAt };
    });
  }
}
