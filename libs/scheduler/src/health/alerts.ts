import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { accountStream, createAccounts } from '#accounts';
import { insertBodies, saveNewDeliveries, type RequestedEvent } from '#deliveries';
import { EventStore, type Append } from '#event-store';
import { messageRow, outgoingBody, toSeconds, upsertMessages } from '#messages';
import { ALERTS_ACCOUNT, Cipher, newId, SettingError, Settings, sha256Hex } from '#platform';
import { AddressPolicy, parseWebhookUrl, type WebhookUrl } from '#sender';

/** A change in an endpoint's health. */
export interface Alert {
  event: 'endpoint.failing' | 'endpoint.disabled' | 'endpoint.recovered';
  at: Date;
  accountId: string;
  endpointId: string;
  origin: string;
  failingSince?: Date;
  /** The delivery that ran out of retries, or that succeeded. */
  deliveryId?: string;
  reason?: string;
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
  };
}

function requestDelivery(alert: Alert, url: WebhookUrl, now: Date): { requested: RequestedEvent; body: string } {
  const timestamp = toSeconds(alert.at);
  const body = outgoingBody(alert.event, timestamp, alertData(alert));
  const id = newId('msg', now);
  const requested: RequestedEvent = {
    stream: newId('dlv', now),
    version: 1,
    type: 'DeliveryRequested',
    accountId: ALERTS_ACCOUNT,
    occurredAt: now,
    actor: 'system',
    data: {
      message_id: id,
      event: alert.event,
      origin: url.origin,
      url_sha256: url.sha256,
      body_sha256: sha256Hex(body),
      message: { timestamp, id },
    },
  };
  return { requested, body };
}

/**
 * An alert is a message of a reserved account with ALERT_WEBHOOK_URL as its own URL, so it is signed, retried and
 * recorded like any other. It goes to no endpoint, so it can never cause an alert itself.
 */
@Injectable()
export class Alerts implements OnApplicationBootstrap {
  private readonly url: WebhookUrl | null;

  constructor(
    private readonly settings: Settings,
    private readonly store: EventStore,
    private readonly cipher: Cipher,
  ) {
    this.url = checkAlertUrl(settings);
  }

  async onApplicationBootstrap(): Promise<void> {
    const { alertWebhook } = this.settings;
    if (alertWebhook) await this.store.write((tx) => this.keepSecret(tx, alertWebhook.secret));
  }

  /** In the transaction that notes the changes: each is told once, whatever fails. Comes last in it. */
  send(tx: Append, alerts: readonly Alert[]): void {
    const { url } = this;
    if (!url || alerts.length === 0) return;
    const webhook_url = this.cipher.seal(url.href);
    const all = alerts.map((alert) => requestDelivery(alert, url, tx.now));
    const events = all.map(({ requested }) => requested);
    tx.send(upsertMessages(events.flatMap((event) => messageRow(event) ?? [])));
    tx.send(
      insertBodies(all.map(({ requested, body }) => ({ message_id: requested.data.message_id, body, webhook_url }))),
    );
    saveNewDeliveries(tx, events);
  }

  /** The reserved account's secret is the ALERT_WEBHOOK_SECRET of the process that started last. */
  private async keepSecret(tx: Append, secret: string): Promise<void> {
    await createAccounts(tx, [{ id: ALERTS_ACCOUNT, actor: 'system', secret }], this.cipher);
    const [account] = await tx.query<{ secret: Buffer; version: number; updated_at: Date }>(
      'SELECT secret, version, updated_at FROM accounts WHERE id = $1 FOR NO KEY UPDATE',
      [ALERTS_ACCOUNT],
    );
    if (!account || this.cipher.openText(account.secret) === secret) return;
    const version = account.version + 1;
    const occurredAt = tx.now > account.updated_at ? tx.now : account.updated_at;
    tx.send({
      text: 'UPDATE accounts SET secret = $2, version = $3, updated_at = $4 WHERE id = $1',
      values: [ALERTS_ACCOUNT, this.cipher.seal(secret), version, occurredAt],
    });
    const stream = accountStream(ALERTS_ACCOUNT);
    const data = { previous_expires_at: null, secret_imported: true };
    tx.append([
      { stream, version, type: 'SecretRotated', accountId: ALERTS_ACCOUNT, occurredAt, actor: 'system', data },
    ]);
  }
}
