import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Allow } from '#access';
import { ArchiveSearch, MessagePage, MessageQuery, readMessagePage, spellingsOf } from '#messages';
import { Cipher, Database, NestedField, Operation, type Session } from '#platform';
import { selectRejected } from './list-rejected-messages.js';
import { RejectedMessage } from './rejected-message.dto.js';

const MOST_REJECTED_SHOWN = 20;

export class FoundMessages extends MessagePage {
  @NestedField('The latest rejected Kafka records of the job or batch, if there are any.', [RejectedMessage], {
    optional: true,
  })
  rejected?: RejectedMessage[];
}

@ApiTags('Messages')
@Controller('v1/messages')
export class FindMessagesController {
  constructor(
    private readonly database: Database,
    private readonly cipher: Cipher,
    private readonly archive: ArchiveSearch,
  ) {}

  @Get()
  @Allow('auditor', 'support')
  @Operation('Find messages by an id, in any account', {
    returns: FoundMessages,
    description: 'Needs `q`, `job_id` or `batch_id`.',
  })
  async findMessages(@Query() filter: MessageQuery): Promise<FoundMessages> {
    const found = await this.database.read(async (session) => {
      const page = await readMessagePage(session, null, filter, { showSource: true });
      const rejected = await findRejected(session, filter, this.cipher);
      return rejected.length > 0 ? { ...page, rejected } : page;
    });
    return this.archive.addTo(found, null, filter);
  }
}

/** A rejected record is found by its job alone when both ids are given: its batch's id may be what was wrong. */
async function findRejected(
  session: Session,
  { q, job_id, batch_id }: MessageQuery,
  cipher: Cipher,
): Promise<RejectedMessage[]> {
  const searches =
    q === undefined
      ? [job_id === undefined ? { batch_id } : { job_id }]
      : spellingsOf(q).flatMap((id) => [{ job_id: id }, { batch_id: id }]);
  const found = new Map<string, RejectedMessage>();
  for (const search of searches) {
    const { data } = await selectRejected(session, { ...search, limit: MOST_REJECTED_SHOWN }, cipher, { rawTo: null });
    for (const record of data) found.set(record.id, record);
  }
  return [...found.values()].sort((a, b) => (a.id < b.id ? 1 : -1)).slice(0, MOST_REJECTED_SHOWN);
}
