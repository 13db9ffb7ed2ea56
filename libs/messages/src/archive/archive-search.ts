import { DELIVERY_STATUSES, type DeliveryStatus, type PageBounds } from '#deliveries';
import { EventTypeField } from '#event-types';
import { ACCOUNT_ID, ChoiceField, idShape, NestedField, TextField, type Page } from '#platform';

export class ArchivedDelivery {
  @TextField("The delivery's id, by which it has a history and a receipt.", idShape('dlv'))
  id!: string;

  @ChoiceField('How it ended.', DELIVERY_STATUSES)
  status!: DeliveryStatus;
}

export class ArchivedMessage {
  @TextField("The message's id.", idShape('msg'))
  id!: string;

  @TextField('Whose it is.', ACCOUNT_ID)
  account_id!: string;

  @EventTypeField('The event type.')
  event!: string;

  @TextField('Its `data.job_id`.', { nullable: true })
  job_id!: string | null;

  @TextField('Its `data.batch_id`.', { nullable: true })
  batch_id!: string | null;

  @NestedField('All its deliveries, oldest first. None if it was skipped and never resent.', [ArchivedDelivery])
  deliveries!: ArchivedDelivery[];
}

export class ArchivedMatches {
  @NestedField(
    'In a search by id: the matches that are archived, newest first. With `data`, they make up one page.',
    [ArchivedMessage],
    { optional: true },
  )
  archived?: ArchivedMessage[];

  @TextField('Why `archived` may lack a match. Left out when all of the archive was searched.', { optional: true })
  archive_gap?: string;
}

export interface MessageSearch extends PageBounds {
  q?: string;
  job_id?: string;
  batch_id?: string;
  status?: 'accepted' | 'skipped';
  event?: string;
  limit: number;
}

/** Finds the messages that have left the database. The `archive` lib provides it. */
export abstract class ArchiveSearch {
  /** Adds the archived matches to a page that was read just before. A null account searches all of them. */
  abstract addTo<Found extends Page<{ id: string }>>(
    page: Found,
    accountId: string | null,
    search: MessageSearch,
  ): Promise<Found & ArchivedMatches>;
}
