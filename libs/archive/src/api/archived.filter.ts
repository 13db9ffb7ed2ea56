import { Catch, GoneException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { streamsStillHere } from '#event-store';
import { findUnarchived } from '#messages';
import { Database, isId, Log, NotFoundError, ProblemFilter, type Session } from '#platform';
import { isInArchive } from '../reading/find-segments.js';

/** The routes of one message or delivery of an account, as Fastify writes them. */
const ONE_THING = /^\/v1\/accounts\/:account_id\/(messages|deliveries)\/:id\b/;

function whereItIs(accountId: string, id: string): string {
  const history = id.startsWith('dlv_')
    ? ` Support or an auditor can read its history with GET /v1/audit/deliveries/${id}.`
    : '';
  return `${id} was archived, so it cannot be sent again. GET /v1/accounts/${accountId}/messages?q=${id} says what became of it.${history}`;
}

/** A route can also fail to find something else that the request names, such as an endpoint. */
async function hasLeft(session: Session, accountId: string, id: string): Promise<boolean> {
  if (!(await isInArchive(session, accountId, id))) return false;
  const here = id.startsWith('msg_') ? await findUnarchived(session, [id]) : await streamsStillHere(session, [id]);
  return here.size === 0;
}

/** Turns the 404 for a message or delivery that has left for the archive into a 410. Other requests pay nothing for it. */
@Catch(NotFoundError)
export class ArchivedFilter implements ExceptionFilter {
  private readonly problems: ProblemFilter;

  constructor(
    private readonly database: Database,
    log: Log,
  ) {
    this.problems = new ProblemFilter(log);
  }

  async catch(error: NotFoundError, host: ArgumentsHost): Promise<void> {
    const request = host.switchToHttp().getRequest<FastifyRequest<{ Params: { account_id: string; id: string } }>>();
    const kind = ONE_THING.exec(request.routeOptions.url ?? '')?.[1];
    if (!kind || !isId(kind === 'messages' ? 'msg' : 'dlv', request.params.id)) return this.problems.catch(error, host);
    const { account_id, id } = request.params;
    const answer = await this.database
      .read((session) => hasLeft(session, account_id, id))
      .then(
        (gone) => (gone ? new GoneException(whereItIs(account_id, id)) : error),
        (failure: unknown) => failure,
      );
    this.problems.catch(answer, host);
  }
}
