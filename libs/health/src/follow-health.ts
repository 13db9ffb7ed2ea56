import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore, lastPosition, type Append } from '#event-store';
import { Database, Log, Settings } from '#platform';
import { alertData, Alerts, type Alert } from './alerts.js';
import { disableOverdue, IS_OVERDUE } from './disable-overdue.js';
import { loadHealth, saveHealth } from './health-rows.js';
import { nextHealth, WELL } from './health.js';
import { readSignals, type Signal } from './read-signals.js';

const EVENTS_PER_STEP = 20_000;

/** All that an idle process runs: it takes no lock and writes nothing. */
const HAS_WORK = `
  SELECT FROM health_cursor
  WHERE position < (SELECT position FROM event_counter) OR EXISTS (SELECT FROM endpoint_health AS h WHERE ${IS_OVERDUE})`;

/** Takes endpoints' health one step along history, with the alerts and disabling that follow. Says whether more is left. */
export class FollowHealth extends Command<boolean> {}

async function applySignals(tx: Append, signals: readonly Signal[]): Promise<Alert[]> {
  if (signals.length === 0) return [];
  const endpoints = await loadHealth(tx, [...new Set(signals.map(({ endpointId }) => endpointId))]);
  const alerts = signals.flatMap(({ kind, stream: deliveryId, ...about }): Alert | [] => {
    const { health, alert: event } = nextHealth(endpoints.get(about.endpointId) ?? WELL, kind, about.at);
    endpoints.set(about.endpointId, health);
    return event ? { ...about, event, deliveryId, failingSince: health.streak?.since } : [];
  });
  saveHealth(tx, endpoints);
  return alerts;
}

@CommandHandler(FollowHealth)
export class FollowHealthHandler implements ICommandHandler<FollowHealth> {
  constructor(
    private readonly database: Database,
    private readonly store: EventStore,
    private readonly alerts: Alerts,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  async execute(): Promise<boolean> {
    const values = [this.settings.endpointDisableAfterMs];
    if ((await this.database.run({ name: 'health-has-work', text: HAS_WORK, values })).length === 0) return false;
    const { alerts, behind } = await this.store.write((tx) => this.step(tx));
    for (const alert of alerts) this.log.info({ event: alert.event, ...alertData(alert) }, 'endpoint health changed');
    return behind;
  }

  private async step(tx: Append): Promise<{ alerts: Alert[]; behind: boolean }> {
    const [cursor] = await tx.query<{ position: string }>('SELECT position FROM health_cursor FOR UPDATE SKIP LOCKED');
    if (!cursor) return { alerts: [], behind: false };
    const after = Number(cursor.position);
    const last = await lastPosition(tx);
    const upTo = Math.min(last, after + EVENTS_PER_STEP);
    const alerts = await applySignals(tx, await readSignals(tx, after, upTo));
    tx.send({ text: 'UPDATE health_cursor SET position = $1', values: [upTo] });
    // While it is behind, the success that ends a streak may be yet to come.
    const limitMs = upTo === last ? this.settings.endpointDisableAfterMs : null;
    if (limitMs !== null) alerts.push(...(await disableOverdue(tx, limitMs, upTo)));
    await this.alerts.send(tx, alerts);
    return { alerts, behind: upTo < last };
  }
}
