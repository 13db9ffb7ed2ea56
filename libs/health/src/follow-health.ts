import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventStore, type Append, type PositionRange } from '#event-store';
import { Database, Log, Settings } from '#platform';
import { alertData, Alerts, isChangeOfHealth, type Alert } from './alerts.js';
import { alertExhausted } from './exhausted.js';
import { disableOverdue, IS_OVERDUE } from './disable-overdue.js';
import { alertFailing, isDueAlert, MOST_ALERTS_AT_ONCE } from './early-alerts/alert-failing.js';
import { alertRecovered } from './early-alerts/alert-recovered.js';
import { FORGET_UNUSED, loadAlertedUnused } from './early-alerts/alerted-rows.js';
import { applySignals } from './projection/fold-health.js';
import { EXPIRED_KEPT_MS } from './projection/health.js';
import { HEALTH_CURSOR, loadAwaitingSuccess, loadHealth, saveHealth } from './projection/health-rows.js';
import { EVENTS_PER_STEP, readSignals } from './projection/read-signals.js';

/** All that an idle process runs: it takes no lock and writes nothing. */
const HAS_WORK = `
  SELECT WHERE ${HEALTH_CURSOR.isBehind}
    OR $1::float8 IS NOT NULL AND EXISTS (SELECT FROM destination_health AS h WHERE ${IS_OVERDUE})
    OR $2::float8 IS NOT NULL AND EXISTS (SELECT FROM destination_health AS h WHERE ${isDueAlert('$2')})`;

const DELETE_EXPIRED = `DELETE FROM destination_health WHERE expires_at < now() - interval '${EXPIRED_KEPT_MS} milliseconds'`;

/** Takes health one step along history, with the alerts and disabling that follow. Says whether more is left. */
export class FollowHealth extends Command<boolean> {}

export async function project(tx: Append, range: PositionRange): Promise<Alert[]> {
  const awaiting = await Promise.all([loadAwaitingSuccess(tx), loadAlertedUnused(tx)]);
  const signals = await readSignals(tx, range, awaiting.flat());
  if (signals.length === 0) return [];
  const ids = [...new Set(signals.map(({ destination }) => destination.id))];
  const states = await loadHealth(tx, ids);
  const alerts = applySignals(states, signals);
  saveHealth(tx, ids, states);
  return [...alerts, ...alertExhausted(signals), ...(await alertRecovered(tx, signals))];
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
    const values = [this.settings.endpointDisableAfterMs, this.settings.alertAfterMs];
    if ((await this.database.run({ name: 'health-has-work', text: HAS_WORK, values })).length === 0) return false;
    const { alerts, behind } = await this.store.write((tx) => this.step(tx));
    for (const alert of alerts.filter(isChangeOfHealth))
      this.log.info({ event: alert.event, ...alertData(alert) }, 'endpoint health changed');
    return behind;
  }

  private async step(tx: Append): Promise<{ alerts: Alert[]; behind: boolean }> {
    const step = await HEALTH_CURSOR.advance(tx, EVENTS_PER_STEP);
    if (!step) return { alerts: [], behind: false };
    const alerts = await project(tx, step);
    let disabled: Alert[] = [];
    let failing: Alert[] = [];
    // Rules that go by the clock wait while it is behind: the success that ends a streak may be yet to come.
    if (!step.behind) {
      tx.send({ text: DELETE_EXPIRED });
      tx.send({ text: FORGET_UNUSED });
      const { alertAfterMs, endpointDisableAfterMs: limitMs } = this.settings;
      if (alertAfterMs !== null) failing = await alertFailing(tx, alertAfterMs);
      if (limitMs !== null) disabled = await disableOverdue(tx, limitMs, step.upTo);
    }
    alerts.push(...failing, ...disabled);
    await this.alerts.send(tx, alerts);
    // Disabling appends events, which the next step projects like any others.
    return { alerts, behind: step.behind || disabled.length > 0 || failing.length === MOST_ALERTS_AT_ONCE };
  }
}
