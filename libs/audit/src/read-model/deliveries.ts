import { compareDeliveries, DELIVERY_TABLES } from '#deliveries';
import type { Section } from '#event-store';
import { compareAcceptedMessages } from '#messages';

/** Each `dlv_` stream gives a delivery's row, and the first of a message gives the message's row too. */
export const deliveriesSection: Section = {
  name: 'deliveries',
  prefix: 'dlv',
  tables: Object.fromEntries(DELIVERY_TABLES.map((table) => [table, 'id'])),

  async compare(pass, range, comparison) {
    await compareAcceptedMessages(pass.tx, await compareDeliveries(pass, range, comparison), comparison);
  },
};
