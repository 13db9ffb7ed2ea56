import { erasuresSection } from '#erasure';
import { idRanges, type IdRange, type Section } from '#event-store';
import { eventTypesSection } from '#event-types';
import { batchesSection, skippedMessagesSection, strayMessagesSection } from '#messages';
import type { Database } from '#platform';
import { undeliveredSection } from '#recovery';
import { allFinished } from '../all-finished.js';
import { deliveriesSection } from './deliveries.js';

/** Accounts, endpoints and keys are not here: their tables hold secrets, which no event does. */
export const READ_MODEL: readonly Section[] = [
  deliveriesSection,
  skippedMessagesSection,
  strayMessagesSection,
  batchesSection,
  erasuresSection,
  undeliveredSection,
  eventTypesSection,
];

/** What long work is doing, and how many events it has dealt with in that step. */
export type OnProgress = (step: string, events: number) => void;

/** Visits every range of a section, two at a time: Postgres works on one while this process works on the other. */
export async function walk(
  database: Database,
  section: Section,
  visit: (range: IdRange) => Promise<void>,
  since?: Date,
): Promise<void> {
  const ranges = idRanges(database, section, since);
  const work = async (): Promise<void> => {
    // A failure ends the shared generator, and with it the other worker.
    for await (const range of ranges) await visit(range);
  };
  await allFinished([work(), work()]);
}
