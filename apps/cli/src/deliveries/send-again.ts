import type { Client, MessageDestination } from '#client/rest';
import { confirm, type ConfirmOptions } from '../confirm.js';
import { connect } from '../connection.js';
import { Failure, UsageFailure } from '../failure.js';
import { accountOfDelivery, knownAccount } from '../find-account.js';
import { printResult, type AccountOptions } from '../options.js';
import { shortTime } from '../table.js';

interface Options extends AccountOptions, ConfirmOptions {
  endpoint?: string;
}

interface Found {
  account: string;
  messageId: string;
  /** That of the delivery, if one was named. Null for the message's own URL. */
  endpointId?: string | null;
}

async function find(client: Client, id: string, options: Options): Promise<Found> {
  if (id.startsWith('dlv_')) {
    const delivery = await client.getDelivery(await accountOfDelivery(client, options.account, id), id);
    return { account: delivery.account_id, messageId: delivery.message_id, endpointId: delivery.endpoint_id };
  }
  if (!id.startsWith('msg_')) {
    throw new UsageFailure(
      `Give a message's id (msg_…) or a delivery's (dlv_…); "deliveries list --job ID" finds a job's.`,
    );
  }
  const account =
    (await knownAccount(client, options.account)) ?? (await client.findMessages({ q: id })).data[0]?.account_id;
  if (!account) throw new Failure(`There is no message ${id}.`);
  return { account, messageId: id };
}

function choose(all: MessageDestination[], endpointId: string | null | undefined): MessageDestination | undefined {
  if (endpointId !== undefined) return all.find(({ endpoint_id }) => endpoint_id === endpointId);
  if (all.length === 1) return all[0];
  const places = all.map(({ endpoint_id, origin, standing }) => `${endpoint_id ?? origin} (${standing})`).join(', ');
  throw new UsageFailure(`Say where to, with --endpoint or a delivery's id. It was meant for ${places || 'nowhere'}.`);
}

export async function sendAgain(id: string, options: Options): Promise<void> {
  const client = connect(options);
  const { account, messageId, endpointId: named } = await find(client, id, options);
  const endpointId = options.endpoint ?? named;
  const to = choose((await client.listMessageDestinations(account, messageId)).data, endpointId);
  if (to?.standing === 'in_flight') await confirm(options, `It is on its way to ${to.origin}.`);
  else if (to?.arrived_at) {
    await confirm(options, `It arrived at ${to.origin} at ${shortTime(to.arrived_at)}, so this is another copy.`);
  }
  const sent = await client.sendAgain(account, messageId, to ?? { endpoint_id: endpointId ?? null, delivery_id: null });
  await printResult(options, sent, `Queued. "deliveries show ${sent.delivery_id}" says how it went.`);
}
