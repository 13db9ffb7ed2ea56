import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import type { AccountCall } from '#access';
import { compileFilter, readShaping, requireAccount } from '#accounts';
import { readBodies } from '#deliveries';
import { BUILT_IN_TYPES, readCatalogue, requireEventTypes } from '#event-types';
import { Clock, Database, QueryOf, type Session } from '#platform';
import { shapeBody } from '#sender';
import { sampleMessage } from '../commands/send-test.js';
import { matchMessages } from '../store/match-messages.js';
import type { Preview, PreviewedMessage, PreviewRequest } from './preview.dto.js';

const LATEST = 20;

/** What an endpoint with these settings would get. It changes nothing and sends nothing. */
export class PreviewEndpoint extends QueryOf<AccountCall & { request: PreviewRequest }, Preview>() {}

interface Candidate {
  id: string | null;
  body: Buffer;
}

async function readLatest(session: Session, accountId: string, events: string[]): Promise<Candidate[]> {
  const ids = await matchMessages(session, { accountId, events }, LATEST);
  if (ids.length === 0) await requireAccount(session, accountId);
  const bodies = await readBodies(session, ids, Number.MAX_SAFE_INTEGER);
  return bodies.flatMap((body, index) => (body ? { id: ids[index] ?? null, body } : []));
}

@QueryHandler(PreviewEndpoint)
export class PreviewEndpointHandler implements IQueryHandler<PreviewEndpoint> {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async execute({ accountId, request }: PreviewEndpoint): Promise<Preview> {
    const { filter, ...shaping } = readShaping(request);
    const passes = filter ? await compileFilter(filter) : () => true;
    const events = [...new Set(request.event_types ?? BUILT_IN_TYPES)];
    const [latest, catalogue] = await this.database.list(async (session) => {
      await requireEventTypes(session, 'event_types', events);
      return [await readLatest(session, accountId, events), await readCatalogue(session)] as const;
    });
    const examples = (): Candidate[] =>
      events
        .flatMap((name) => catalogue.get(name) ?? [])
        .map((type) => ({
          id: null,
          body: Buffer.from(sampleMessage(accountId, type, this.clock.now()).body),
        }));

    const data = (latest.length > 0 ? latest : examples()).map(({ id, body }): PreviewedMessage => {
      const parsed = JSON.parse(body.toString()) as { event: string; data: { job_id?: unknown } };
      const shaped = passes(parsed) ? shapeBody(shaping, body) : null;
      return {
        message_id: id,
        event: parsed.event,
        job_id: typeof parsed.data.job_id === 'string' ? parsed.data.job_id : null,
        passes: shaped !== null,
        body: shaped?.ok ? JSON.parse(shaped.body.toString()) : null,
        error: shaped?.ok === false ? shaped.reason : null,
      };
    });
    return { source: latest.length > 0 ? 'messages' : 'examples', data };
  }
}
