import { CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import {
  clearAwayEndedKeys,
  ENVIRONMENT_KEY_ID,
  issueKey,
  KeyRing,
  type AccountCall,
  type DashboardLink,
  type NewDashboardLink,
} from '#access';
import { EventStore } from '#event-store';
import { CommandOf, ForbiddenError, fromUuid, invalidField, Settings } from '#platform';
import { lockAccount } from '../accounts/account-rows.js';

/** Without PUBLIC_URL, the link points to `origin`. */
export class CreateDashboardLink extends CommandOf<
  AccountCall & { input: NewDashboardLink; origin: string },
  DashboardLink
>() {}

@CommandHandler(CreateDashboardLink)
export class CreateDashboardLinkHandler implements ICommandHandler<CreateDashboardLink> {
  constructor(
    private readonly eventStore: EventStore,
    private readonly settings: Settings,
    private readonly keyRing: KeyRing,
  ) {}

  async execute({ accountId, input, caller: issuer, origin }: CreateDashboardLink): Promise<DashboardLink> {
    if (issuer.kind === 'link')
      throw new ForbiddenError('A dashboard link cannot make links: it would never have to expire.');
    if (input.return_url !== undefined && !URL.canParse(input.return_url)) {
      throw invalidField('return_url', 'must have a valid host and port');
    }
    const access = input.access === 'read' ? input.access : undefined;
    return this.eventStore.write(async (tx) => {
      await lockAccount(tx, accountId);
      const asked = new Date(tx.now.getTime() + input.expires_in_seconds * 1000);
      const expiresAt = issuer.expiresAt && issuer.expiresAt < asked ? issuer.expiresAt : asked;
      const { row, key: token } = await issueKey(tx, issuer, {
        accountId,
        name: input.name ?? null,
        event: (named) => ({
          type: 'DashboardLinkCreated',
          data: { ...named, expires_at: expiresAt.toISOString(), access },
        }),
        adminKeyTag: issuer.id === ENVIRONMENT_KEY_ID ? this.keyRing.adminKeyTag : null,
      });
      clearAwayEndedKeys(tx);
      const url = `${this.settings.publicUrl ?? origin}/#${fragmentOf(token, input)}`;
      return { id: fromUuid('key', row.id), url, token, expires_at: expiresAt };
    });
  }
}

/** How the pages look travels with the link, so that it holds from the first paint and after the key has ended. */
function fragmentOf(token: string, { embedded, theme, return_url }: NewDashboardLink): string {
  const fields = {
    token,
    embedded: embedded ? 'true' : undefined,
    mode: theme?.mode,
    accent: theme?.accent,
    return_url,
  };
  return Object.entries(fields)
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}=${encodeURIComponent(value)}`))
    .join('&');
}
