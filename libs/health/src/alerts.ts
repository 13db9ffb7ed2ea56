import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { ALERTS_ACCOUNT, loadRouting, setSecret } from '#accounts';
import type { AttemptError } from '#deliveries';
import { EventStore, type Append } from '#event-store';
import { SERVICE_PREFIX } from '#event-types/pure';
import { Intake, outgoingBody, OwnUrls, toSeconds, type Arrival } from '#messages';
import { Cipher, newId, SettingError, Settings } from '#platform';
import { AddressPolicy, parseWebhookUrl, type WebhookUrl } from '#sender';

/** A change in a destination's health. */
export interface Alert {
  event:
    | 'endpoint.failing'
    | 'endpoint.disabled'
    | 'endpoint.recovered'
    | 'destination.failing'
    | 'destination.recovered'
    | 'delivery.exhausted';
  at: Date;
  accountId: string;
  /** Null for an account's per-request URLs to one origin. */
  endpointId: string | null;
  origin: string;
  failingSince?: Date;
  /** The delivery that ran out of retries, or that succeeded. */
  deliveryId?: string;
  reason?: string;
  lastError?: AttemptError;
  lastStatusCode?: number | null;
  waiting?: number;
}

/** A delivery that runs out of retries is news only to the customer, by mail. */
export function isChangeOfHealth({ event }: Alert): boolean {
  return event !== 'delivery.exhausted';
}

/** Null without ALERT_WEBHOOK_URL. One that no alert could ever reach is a wrong setting. */
export function checkAlertUrl(settings: Settings): WebhookUrl | null {
  if (!settings.alertWebhook) return null;
  const parsed = parseWebhookUrl(settings.alertWebhook.url, new AddressPolicy(settings));
  if (!parsed.ok) throw new SettingError(`ALERT_WEBHOOK_URL ${parsed.reason}`);
  return parsed.url;
}

export function alertData(alert: Alert): Record<string, unknown> {
  return {
    account_id: alert.accountId,
    endpoint_id: alert.endpointId,
    origin: alert.origin,
    occurred_at: alert.at.toISOString(),
    failing_since: alert.failingSince?.toISOString(),
    delivery_id: alert.deliveryId,
    reason: alert.reason,
    last_error: alert.lastError,
    last_status_code: alert.lastStatusCode,
    waiting: alert.waiting,
  };
}

function alertMessage(
  alert: Alert,
  to: { accountId: string; webhookUrl: string | null },
  now: Date,
): Arrival['message'] {
  const { event } = alert;
  const timestamp = toSeconds(alert.at);
  const body = outgoingBody(event, timestamp, alertData(alert));
  const unset = { jobId: null, batchId: null, itemEvents: null, batchSize: null, failed: false };
  // Each alert has a key of its own, so none is taken for a duplicate.
  return { event, ...to, key: newId('msg', now), timestamp, body, ...unset };
}

/**
 * An alert is a message of a reserved account with ALERT_WEBHOOK_URL as its own URL, so it is signed, retried and
 * recorded like any other. Its own failures never cause an alert.
 */
@Injectable()
export class Alerts implements OnApplicationBootstrap {
  private readonly url: WebhookUrl | null;
  private readonly listeners: ((tx: Append, alerts: readonly Alert[]) => void)[] = [];

  constructor(
    private readonly settings: Settings,
    private readonly store: EventStore,
    private readonly cipher: Cipher,
    private readonly intake: Intake,
    private readonly ownUrls: OwnUrls,
  ) {
    this.url = checkAlertUrl(settings);
  }

  /** The reserved account's secret is the ALERT_WEBHOOK_SECRET of the process that started last. */
  async onApplicationBootstrap(): Promise<void> {
    const { alertWebhook } = this.settings;
    if (alertWebhook) await this.store.write((tx) => setSecret(tx, ALERTS_ACCOUNT, alertWebhook.secret, this.cipher));
  }

  alsoTell(listener: (tx: Append, alerts: readonly Alert[]) => void): void {
    this.listeners.push(listener);
  }

  /** In the transaction that notes the changes: each is told once, whatever fails. Comes last in it. */
  async send(tx: Append, alerts: readonly Alert[]): Promise<void> {
    for (const listener of this.listeners) listener(tx, alerts);
    const changes = alerts.filter(isChangeOfHealth);
    const arrivals = [...this.toOperator(changes, tx.now), ...(await this.toOtherEndpoints(tx, changes))];
    if (arrivals.length > 0) await this.intake.recordIn(tx, arrivals);
  }

  private toOperator(alerts: readonly Alert[], now: Date): Arrival[] {
    if (!this.url) return [];
    const to = { accountId: ALERTS_ACCOUNT, webhookUrl: this.url.href };
    const ownUrl = this.ownUrls.judge(this.url.href);
    return alerts.map((alert) => ({ message: alertMessage(alert, to, now), actor: 'system', ownUrl }));
  }

  /** An account gets such a message only if another of its endpoints lists the type. */
  private async toOtherEndpoints(tx: Append, alerts: readonly Alert[]): Promise<Arrival[]> {
    const listable = alerts.filter(({ event }) => event.startsWith(SERVICE_PREFIX));
    if (listable.length === 0) return [];
    const routing = await loadRouting(tx, new Map(listable.map(({ accountId }) => [accountId, 'system'])), this.cipher);
    return listable.flatMap((alert) => {
      const { accountId, endpointId: notTo, event } = alert;
      const others = routing.get(accountId)?.filter(({ id, enabled }) => enabled && id !== notTo);
      if (!others?.some(({ eventTypes }) => eventTypes?.includes(event))) return [];
      return {
        message: alertMessage(alert, { accountId, webhookUrl: null }, tx.now),
        actor: 'system',
        ownUrl: null,
        notTo,
      };
    });
  }
}
