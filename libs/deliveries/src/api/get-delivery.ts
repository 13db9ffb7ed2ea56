import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import type { ItemCall } from '#access';
import { Cipher, Database, isId, NotFoundError, QueryOf, toUuid, type Session } from '#platform';
import { ATTEMPT_OUTCOMES, isAttempt, type AttemptFailed, type AttemptStarted } from '../domain/events.js';
import { stockAnswerOf } from '../store/stock-answers.js';
import type { Attempt, DeliveryDetail } from './delivery.dto.js';
import { readDeliveries, readEndpointUrls, type ShownDelivery, type UrlView } from './read-deliveries.js';

export class GetDelivery extends QueryOf<ItemCall, DeliveryDetail>() {}

@QueryHandler(GetDelivery)
export class GetDeliveryHandler implements IQueryHandler<GetDelivery> {
  constructor(
    private readonly database: Database,
    private readonly cipher: Cipher,
  ) {}

  execute({ accountId, id, masking }: GetDelivery): Promise<DeliveryDetail> {
    const view = { cipher: this.cipher, masking };
    return this.database.list(async (session) => {
      const [shown] = isId('dlv', id) ? await readDeliveries(session, accountId, [id], view) : [];
      if (!shown) throw new NotFoundError(`Account ${accountId} has no delivery ${id}.`);
      const payload = await readPayload(session, shown.delivery.message_id);
      return { ...shown.delivery, payload, attempts: await readAttempts(session, shown, view, payload === null) };
    });
  }
}

/** A message's outgoing body, exactly as it is sent; null once it is erased. */
export async function readBody(session: Session, messageId: string): Promise<string | null> {
  const [row] = await session.query<{ body: Buffer }>('SELECT body FROM bodies WHERE message_id = $1', [
    toUuid(messageId),
  ]);
  return row ? row.body.toString() : null;
}

/** The same, parsed. */
export async function readPayload(session: Session, messageId: string): Promise<unknown> {
  const body = await readBody(session, messageId);
  return body === null ? null : JSON.parse(body);
}

async function readResponses(session: Session, deliveryId: string): Promise<Map<number, string>> {
  const rows = await session.query<{ number: number; body: Buffer }>(
    'SELECT number, body FROM responses WHERE delivery_id = $1',
    [toUuid(deliveryId)],
  );
  return new Map(rows.map(({ number, body }) => [number, body.toString()]));
}

/** They come from the same events as the status and count shown beside them, so the two always agree. */
async function readAttempts(
  session: Session,
  { delivery, events }: ShownDelivery,
  view: UrlView,
  isErased: boolean,
): Promise<Attempt[]> {
  const { endpoint_id: endpointId } = delivery;
  const attempts = events.filter(isAttempt);
  const urls = endpointId ? attempts.map(({ data }) => ({ endpointId, urlSha256: data.url_sha256 })) : [];
  const endpointUrl = await readEndpointUrls(session, urls, view);
  // A receiver may echo the request, in any encoding, so its answers are for those who may see the whole URL.
  const responses = view.masking === 'password' && !isErased ? await readResponses(session, delivery.id) : null;

  return attempts.map((event) => {
    const data: AttemptStarted & Partial<AttemptFailed> = event.data;
    return {
      number: data.number,
      trigger: data.trigger,
      url: endpointId ? (endpointUrl({ endpointId, urlSha256: data.url_sha256 }) ?? data.origin) : delivery.url,
      started_at: new Date(data.started_at),
      duration_ms: data.duration_ms ?? null,
      outcome: ATTEMPT_OUTCOMES[event.type],
      status_code: data.status_code ?? null,
      error: data.error ?? null,
      error_message: data.error_message ?? null,
      free: data.free,
      response_body: responses && (responses.get(data.number) ?? stockAnswerOf(data.response_sha256) ?? null),
    };
  });
}
