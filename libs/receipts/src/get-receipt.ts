import { setTimeout as sleep } from 'node:timers/promises';
import { QueryHandler, type IQueryHandler } from '@nestjs/cqrs';
import type { ItemCall } from '#access';
import {
  type Checkpoint,
  History,
  leafOf,
  NOT_WITNESSED,
  proveEvents,
  readTreeState,
  readWitnessedCheckpoint,
  Statements,
  toBase64,
} from '#audit';
import { type DeliveryRequested, readBody } from '#deliveries';
import { ConflictError, Database, isId, NotFoundError, QueryOf, UnavailableError, type Session } from '#platform';
import { type Receipt, RECEIPT_FORMAT } from './receipt.dto.js';

/** A checkpoint follows an event by about a second, and its cosignatures by one or two more. */
const PATIENCE_MS = 8000;
const POLL_MS = 200;

/** Reads history and not the read model, so an archived delivery has a receipt like any other. */
export class GetReceipt extends QueryOf<ItemCall & { witnessed: boolean }, Receipt>() {}

async function readCheckpoint(session: Session): Promise<Checkpoint> {
  return (await readTreeState(session)).checkpoint;
}

@QueryHandler(GetReceipt)
export class GetReceiptHandler implements IQueryHandler<GetReceipt> {
  constructor(
    private readonly database: Database,
    private readonly history: History,
    private readonly statements: Statements,
  ) {}

  async execute({ accountId, id: deliveryId, witnessed }: GetReceipt): Promise<Receipt> {
    const events = isId('dlv', deliveryId) ? await this.history.events({ stream: deliveryId }) : [];
    const [first] = events;
    if (first?.accountId !== accountId) throw new NotFoundError(`Account ${accountId} has no delivery ${deliveryId}.`);
    const last = events.at(-1) ?? first;

    const checkpoint = await this.awaitCheckpoint(last.position, witnessed);
    if (checkpoint.public_key === null) throw new UnavailableError('History is not signed yet. The log says why.');
    // A witnessed receipt ends where the witnesses stopped. Any other holds every event, or is not given.
    if (checkpoint.size < (witnessed ? first : last).position) {
      throw witnessed
        ? new ConflictError('No witness has cosigned a checkpoint since this delivery began. The log says why.')
        : new UnavailableError(
            "No checkpoint covers the delivery's latest event yet. If this lasts, the log says why.",
          );
    }
    const covered = events.filter(({ position }) => position <= checkpoint.size);
    const proved = await proveEvents(this.history, covered, checkpoint.size);
    const { message_id } = JSON.parse(first.dataText) as DeliveryRequested;
    const delivery = { id: deliveryId, first: first.position, laterEvents: events.length - covered.length };
    return {
      format: RECEIPT_FORMAT,
      events: proved.map(({ event, hashes }) => ({ leaf: leafOf(event), proof: hashes.map(toBase64) })),
      body: await this.database.read((session) => readBody(session, message_id)),
      checkpoint: await this.statements.forDelivery(checkpoint, delivery),
    };
  }

  /** The first checkpoint that covers the position or, if none comes soon, the latest. */
  private async awaitCheckpoint(position: number, witnessed: boolean): Promise<Checkpoint> {
    const deadline = performance.now() + PATIENCE_MS;
    for (;;) {
      const checkpoint = await this.database.read(witnessed ? readWitnessedCheckpoint : readCheckpoint);
      if (!checkpoint) throw new ConflictError(NOT_WITNESSED);
      if ((checkpoint.size >= position && checkpoint.public_key !== null) || performance.now() > deadline)
        return checkpoint;
      await sleep(POLL_MS);
    }
  }
}
