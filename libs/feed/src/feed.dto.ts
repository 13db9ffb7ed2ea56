import { idShape, IntegerField, LimitParams, MapField, NestedField, TextField } from '#platform';
import { NOW } from './read-feed.js';

export class FeedQuery extends LimitParams {
  @TextField(
    `The last \`next_cursor\`, or \`${NOW}\` for new messages only. Without it, the feed starts from its oldest message.`,
    { optional: true, minLength: 1, maxLength: 512 },
  )
  after?: string;

  @IntegerField('With nothing to give, how many seconds to wait for a message.', {
    optional: true,
    minimum: 0,
    maximum: 30,
    default: 0,
  })
  wait: number = 0;
}

export class FeedMessage {
  @TextField("The message's id.", idShape('msg'))
  id!: string;

  @TextField('Its event type.', { example: 'job.completed' })
  event!: string;

  @TextField("As in a webhook's body: in UTC, in whole seconds.", { example: '2025-01-15T10:30:02Z' })
  timestamp!: string;

  @MapField("As in a webhook's body; `null` once erased.", { nullable: true })
  data!: Record<string, unknown> | null;
}

export class FeedPage {
  @NestedField('Oldest first. Only an empty list means that there is nothing more.', [FeedMessage])
  data!: FeedMessage[];

  @TextField('Pass it as `after` in the next call. Never `null`.')
  next_cursor!: string;
}
