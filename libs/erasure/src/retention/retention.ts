import { CommandBus, EventsHandler, type IEventHandler } from '@nestjs/cqrs';
import { ownRetentionMs } from '#accounts';
import { DatabaseWentBack, LONGEST_COMMAND_MS, readRollbacks } from '#event-store';
import { Clock, Database, Log, Settings, Tasks } from '#platform';
import { EraseExpired } from './erase-expired.js';
import { readOwnRetentions, type OwnRetention } from './own-retentions.js';

const LONGEST_PAUSE_MS = 5 * 60_000;
const READ_RULES_EVERY_MS = 5000;
const FULL_RUN_EVERY_MS = 24 * 3_600_000;
/** A rollback may have undone a longer retention. This is the time that an operator has for running `restored`. */
const HOLD_AFTER_ROLLBACK_MS = 3_600_000;
const BEGINNING = new Date(0);

/** One retention, and how far this process has applied it. */
interface Rule {
  /** Null for PAYLOAD_RETENTION. */
  own: OwnRetention | null;
  retentionMs: number;
  nextRunAt: number;
  nextFullRunAt: number;
  /** Where a run that is not a full one begins. */
  since: Date;
}

/**
 * Applies PAYLOAD_RETENTION, and each account's own `payload_retention`. Every run costs an event for each account that
 * it touches, so runs are spaced out.
 */
@EventsHandler(DatabaseWentBack)
export class Retention implements IEventHandler<DatabaseWentBack> {
  /** By all that decides which messages a rule covers, so that a change starts it afresh. */
  private rules = new Map<string, Rule>();
  private readRulesAt = 0;
  private anyAccountHasOwn = false;
  private heldUntil = 0;

  constructor(
    private readonly commands: CommandBus,
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly log: Log,
    tasks: Tasks,
  ) {
    tasks.add({ name: 'retention', every: 1000, step: (stop) => this.run(stop) });
  }

  /** What was erased in the lost time is back, so each rule begins with a full run. */
  handle(): void {
    this.rules = new Map();
    this.readRulesAt = 0;
    this.holdFrom(this.clock.now());
  }

  private holdFrom(rollbackAt: Date): void {
    this.heldUntil = Math.max(this.heldUntil, rollbackAt.getTime() + HOLD_AFTER_ROLLBACK_MS);
  }

  private async run(stop: AbortSignal): Promise<void> {
    if (performance.now() >= this.readRulesAt) await this.readRules();
    for (const rule of this.rules.values()) {
      if (this.clock.now().getTime() < this.heldUntil) return;
      if (performance.now() >= rule.nextRunAt && !stop.aborted) await this.apply(rule, stop);
    }
  }

  private async readRules(): Promise<void> {
    const owns = await this.database.read(readOwnRetentions);
    const rules = new Map<string, Rule>();
    const add = (key: string, own: OwnRetention | null, retentionMs: number): void => {
      if (retentionMs === Infinity) return;
      rules.set(key, this.rules.get(key) ?? { own, retentionMs, nextRunAt: 0, nextFullRunAt: 0, since: BEGINNING });
    };
    add(`all but ${owns.map(({ accountId }) => accountId).join()}`, null, this.settings.payloadRetentionMs ?? Infinity);
    for (const own of owns) {
      add(`${own.accountId} ${own.retention}`, own, ownRetentionMs(own.retention));
    }
    const rollback = rules.size > 0 && (await this.database.read(readRollbacks)).at(-1);
    if (rollback) this.holdFrom(rollback.detectedAt);
    this.rules = rules;
    this.anyAccountHasOwn = owns.length > 0;
    this.readRulesAt = performance.now() + READ_RULES_EVERY_MS;
  }

  /**
   * Once accounts have retentions of their own, a full run passes over all that they keep or have erased already. Most
   * runs then begin where the last one left nothing behind.
   */
  private async apply(rule: Rule, stop: AbortSignal): Promise<void> {
    const { own, retentionMs } = rule;
    const isFull = !this.anyAccountHasOwn || performance.now() >= rule.nextFullRunAt;
    const before = new Date(Math.max(0, this.clock.now().getTime() - retentionMs));
    const command = new EraseExpired({ own, since: isFull ? BEGINNING : rule.since, before, stop });
    const { erased: messages, cleanUntil } = await this.commands.execute(command);
    if (messages > 0) {
      this.log.info({ messages, before, account_id: own?.accountId }, 'payloads past their retention were erased');
    }
    rule.since = new Date(cleanUntil.getTime() - LONGEST_COMMAND_MS);
    rule.nextRunAt = performance.now() + Math.min(retentionMs / 10, LONGEST_PAUSE_MS);
    if (isFull) rule.nextFullRunAt = performance.now() + FULL_RUN_EVERY_MS;
  }
}
