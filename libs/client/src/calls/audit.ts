import type * as Api from '../resources.js';
import { path } from '../transport.js';
import { DeliveryCalls } from './deliveries.js';

/** History and its proofs. */
export abstract class AuditCalls extends DeliveryCalls {
  /** Oldest first. `next_cursor` is the next call's `after`, or its `before` with `order: 'desc'`. */
  listEvents(query?: Api.AuditEventQuery): Promise<Api.Page<Api.AuditEvent>> {
    return this.read('/v1/audit/events', query);
  }

  /** The keys among up to 100 `actor`s of events, revoked and expired ones too. */
  async listActors(ids: readonly string[]): Promise<Api.Actor[]> {
    if (ids.length === 0) return [];
    return (await this.read<{ data: Api.Actor[] }>('/v1/audit/actors', { ids: ids.join() })).data;
  }

  /** Ends every session of the person who had this one, and erases their name from all of them. */
  eraseStaffName(session: string): Promise<void> {
    return this.request('DELETE', path`/v1/audit/actors/${session}/name`);
  }

  /** A delivery folded from its events alone, now or as it stood at `as_of`. */
  getDeliveryHistory(id: string, query?: Api.DeliveryHistoryQuery): Promise<Api.DeliveryHistory> {
    return this.read(path`/v1/audit/deliveries/${id}`, query);
  }

  /** One page of the lines of an export file. */
  exportEvents(query: Api.ExportQuery): Promise<Api.ExportPage> {
    return this.read('/v1/audit/export', query);
  }

  /** One step towards the statement that closes an account's export. */
  getStatement(query: Api.StatementQuery): Promise<Api.StatementStep> {
    return this.read('/v1/audit/statement', query);
  }

  /** Proof of what happened to a delivery. Save it as JSON; `verifyReceipt` checks that. */
  getReceipt(account: string, id: string, query?: Api.WitnessedQuery): Promise<Api.Receipt> {
    return this.read(path`/v1/accounts/${account}/deliveries/${id}/receipt`, query);
  }

  getReceiptOptions(): Promise<Api.ReceiptOptions> {
    return this.read('/v1/receipts');
  }

  getCheckpoint(query?: Api.WitnessedQuery): Promise<Api.Checkpoint> {
    return this.read('/v1/audit/checkpoint', query);
  }

  getInclusionProof(query: Api.InclusionQuery): Promise<Api.InclusionProof> {
    return this.read('/v1/audit/proofs/inclusion', query);
  }

  getConsistencyProof(query: Api.ConsistencyQuery): Promise<Api.ConsistencyProof> {
    return this.read('/v1/audit/proofs/consistency', query);
  }
}
