import { Query, QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import { Cipher, Database, isId, NotFoundError, toUuid, type Session } from '#platform';
import { ATTEMPT_OUTCOMES, type AttemptFailed, type AttemptStarted } from '../domain/events.js';
import type { Attempt, Delivery, DeliveryDetail } from './delivery.dto.js';
import { maskedUrl, readDeliveries, showDelivery } from './read-deliveries.js';

interface AttemptRow {
  type: keyof typeof ATTEMPT_OUTCOMES;
  data: AttemptStarted & Partial<AttemptFailed>;
  endpoint_url: Buffer | null;
  response: Buffer | null;
}

/** Only events up to the row's version, so that the attempts agree with the status and count shown beside them. */
const SELECT_ATTEMPTS = `
  SELECT type, data::json,
    (SELECT url FROM endpoint_urls WHERE endpoint_id = $4 AND url_sha256 = data::json ->> 'url_sha256') AS endpoint_url,
    (SELECT body FROM responses WHERE delivery_id = $2 AND number = (data::json ->> 'number')::int) AS response
  FROM events
  WHERE stream = $1 AND version <= $3 AND starts_with(type, 'Attempt')
  ORDER BY version`;

export class GetDelivery extends Query<DeliveryDetail> {
  constructor(
    readonly accountId: string,
    readonly deliveryId: string,
  ) {
    super();
  }
}

@QueryHandler(GetDelivery)
export class GetDeliveryHandler implements IQueryHandler<GetDelivery> {
  constructor(
    private readonly database: Database,
    private readonly cipher: Cipher,
  ) {}

  execute({ accountId, deliveryId: id }: GetDelivery): Promise<DeliveryDetail> {
    return this.database.read(async (session) => {
      const [row] = isId('dlv', id) ? await readDeliveries(session, accountId, [id]) : [];
      if (!row) throw new NotFoundError(`Account ${accountId} has no delivery ${id}.`);
      const delivery = showDelivery(row, this.cipher);
      const attempts = await session.query<AttemptRow>(SELECT_ATTEMPTS, [id, row.id, row.version, row.endpoint_id]);
      return {
        ...delivery,
        payload: await readPayload(session, delivery.message_id),
        attempts: attempts.map((attempt) => showAttempt(attempt, delivery, this.cipher)),
      };
    });
  }
}

/** A message's outgoing body, parsed; null once it is erased. */
export async function readPayload(session: Session, messageId: string): Promise<unknown> {
  const [row] = await session.query<{ body: Buffer }>('SELECT body FROM bodies WHERE message_id = $1', [
    toUuid(messageId),
  ]);
  return row ? JSON.parse(row.body.toString()) : null;
}

function showAttempt({ type, data, endpoint_url, response }: AttemptRow, delivery: Delivery, cipher: Cipher): Attempt {
  return {
    number: data.number,
    trigger: data.trigger,
    url: delivery.endpoint_id === null ? delivery.url : (maskedUrl(endpoint_url, cipher) ?? data.origin),
    started_at: new Date(data.started_at),
    duration_ms: data.duration_ms ?? null,
    outcome: ATTEMPT_OUTCOMES[type],
    status_code: data.status_code ?? null,
    error: data.error ?? null,
    error_message: data.error_message ?? null,
    response_body: response && response.toString(),
  };
}
