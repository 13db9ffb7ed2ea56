import { Injectable } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { EraseStaffName, RevokeApiKey } from '#access';
import {
  accountStream,
  ChangeAccountPause,
  ChangeEndpointPause,
  DeleteEndpoint,
  disableEndpoint,
  EndOverlap,
  findEndpoint,
  loadRouting,
  lockAccount,
  removeAlertEmails,
  setRetention,
} from '#accounts';
import { CloseAccount } from '#erasure';
import { EventStore, readEvents, readRollbacks, type StoredEvent } from '#event-store';
import { Cipher, ConflictError, Database, InvalidInputError, isId, NotFoundError } from '#platform';
import { RepeatErasure } from '../erasing/repeat-erasure.js';
import type { Change } from './change.js';
import { planRepeats, type LostWithdrawal, type Plan } from './plan-repeats.js';

const ACTOR = 'system';
const DISABLED_BEFORE = 'It had been disabled before the database went back in time.';

/** What is gone or closed meanwhile needs nothing more, and nor does a pause whose end has passed. */
function unlessGone(error: unknown): void {
  if (![NotFoundError, ConflictError, InvalidInputError].some((kind) => error instanceof kind)) throw error;
}

/** Does again what a rollback has undone, through the commands that did it first. */
@Injectable()
export class Repeater {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore,
    private readonly commands: CommandBus,
    private readonly cipher: Cipher,
  ) {}

  plan(lost: readonly Change[]): Promise<Plan> {
    return this.database.list(async (session) => {
      const streams = new Map<string, StoredEvent[]>();
      for (const stream of new Set(lost.flatMap(({ stream, accountId }) => [stream, accountStream(accountId ?? '')]))) {
        streams.set(stream, await readEvents(session, { stream }));
      }
      return planRepeats(lost, { streams, rollbacks: await readRollbacks(session) });
    });
  }

  /** Erasures come last, since they take the longest and stop no request. */
  async repeat(withdrawals: readonly LostWithdrawal[]): Promise<void> {
    const turn = ({ action }: LostWithdrawal): number => Number(action === 'payloads_erased');
    for (const withdrawal of withdrawals.toSorted((a, b) => turn(a) - turn(b))) {
      await this.repeatOne(withdrawal).catch(unlessGone);
    }
  }

  async pause(accountId: string): Promise<void> {
    await this.createIfLost(accountId);
    const pause = new ChangeAccountPause({ accountId, request: { type: 'pause', until: null }, actor: ACTOR });
    await this.commands.execute(pause).catch(unlessGone);
  }

  private async repeatOne(withdrawal: LostWithdrawal): Promise<unknown> {
    const { action, accountId: owner, stream, before, value = null, occurredAt } = withdrawal;
    const accountId = owner ?? '';
    switch (action) {
      case 'account_closed':
        await this.createIfLost(accountId);
        return this.commands.execute(new CloseAccount({ accountId, actor: ACTOR }));
      case 'payloads_erased':
        return this.commands.execute(new RepeatErasure(accountId, before ?? occurredAt, occurredAt));
      case 'key_revoked':
        return this.commands.execute(new RevokeApiKey({ keyId: stream, actor: ACTOR }));
      case 'name_erased':
        return this.commands.execute(new EraseStaffName({ keyId: stream, actor: ACTOR }));
      case 'endpoint_deleted':
        return this.commands.execute(new DeleteEndpoint({ accountId, id: stream, actor: ACTOR }));
      case 'endpoint_disabled':
        return this.store.write(async (tx) => {
          const endpoint = await findEndpoint(tx, accountId, stream);
          if (endpoint?.enabled) await disableEndpoint(tx, accountId, stream, DISABLED_BEFORE);
        });
      case 'alert_emails_removed':
        return this.store.write((tx) => removeAlertEmails(tx, accountId, ACTOR, this.cipher));
      case 'retention_set':
        await this.createIfLost(accountId);
        return this.store.write(async (tx) => setRetention(tx, await lockAccount(tx, accountId), value, ACTOR));
      case 'paused': {
        const request = { type: 'pause', until: value === null ? null : new Date(value) } as const;
        return this.commands.execute(
          isId('ep', stream)
            ? new ChangeEndpointPause({ accountId, id: stream, request, actor: ACTOR })
            : new ChangeAccountPause({ accountId, request, actor: ACTOR }),
        );
      }
      case 'overlap_ended':
        return this.commands.execute(
          new EndOverlap({ accountId, id: isId('ep', stream) ? stream : undefined, actor: ACTOR }),
        );
    }
  }

  /** Otherwise the first record that is read again would make it anew, open and with another secret. */
  private async createIfLost(accountId: string): Promise<void> {
    await this.store.write((tx) => loadRouting(tx, new Map([[accountId, ACTOR]]), this.cipher));
  }
}
