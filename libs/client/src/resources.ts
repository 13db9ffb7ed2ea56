import type { EventType, WebhookPayload } from './webhooks.js';

export interface Page<Item> {
  data: Item[];
  next_cursor: string | null;
}
export interface FieldError {
  field: string;
  message: string;
}
export interface Problem {
  type?: string;
  title: string;
  status: number;
  detail?: string;
  errors?: FieldError[];
}
export interface PageQuery {
  limit?: number;
  cursor?: string;
}
export interface Period {
  since?: string;
  until?: string;
}

export type Role = 'admin' | 'producer' | 'auditor' | 'support' | 'account';
export interface Me {
  id: string;
  role: Role;
  account_id: string | null;
  name: string | null;
  expires_at: string | null;
}
export interface ApiKey extends Me {
  created_at: string;
}
export interface NewApiKey {
  role: Role;
  account_id?: string;
  name?: string;
}
export interface CreatedApiKey extends ApiKey {
  key: string;
}
export interface NewDashboardLink {
  expires_in_seconds?: number;
  name?: string;
}
export interface DashboardLink {
  url: string;
  token: string;
  expires_at: string;
}

export interface Account {
  id: string;
  name: string | null;
  created_at: string;
  updated_at: string;
}
export interface AccountQuery extends PageQuery {
  q?: string;
}
export interface AccountChanges {
  name?: string | null;
  secret?: string;
}
export interface Secret {
  secret: string;
  previous_secret: string | null;
  previous_expires_at: string | null;
}
export interface Rotation {
  overlap_seconds?: number;
  secret?: string;
}

export interface Endpoint {
  id: string;
  url: string;
  event_types: EventType[] | null;
  enabled: boolean;
  description: string | null;
  rate_limit: number | null;
  headers: string[];
  disabled_reason: string | null;
  created_at: string;
  updated_at: string;
}
export interface NewEndpoint {
  url: string;
  event_types?: EventType[] | null;
  enabled?: boolean;
  description?: string | null;
  rate_limit?: number | null;
  headers?: Record<string, string> | null;
}
export type EndpointChanges = Partial<NewEndpoint>;
export interface TestRequest {
  event?: EventType;
}
export interface ReplayRequest {
  since: string;
  until?: string;
}
export interface NewDeliveryId {
  delivery_id: string;
}
export interface Count {
  count: number;
}

export interface Outcome {
  id: string;
  status: 'accepted' | 'skipped' | 'duplicate';
  reason?: string;
  delivery_ids: string[];
}
export interface Rejection {
  status: 'rejected';
  errors: FieldError[];
}
export interface Message {
  id: string;
  account_id: string;
  event: EventType;
  job_id: string | null;
  batch_id: string | null;
  status: 'accepted' | 'skipped';
  reason: string | null;
  detail: string | null;
  delivery_ids: string[];
  timestamp: string;
  created_at: string;
}
export interface MessageDetail extends Message {
  payload: WebhookPayload | null;
}
export interface MessageSearch extends PageQuery {
  job_id?: string;
  batch_id?: string;
}
export interface MessageQuery extends MessageSearch, Period {
  status?: Message['status'];
  event?: EventType;
}
export interface Batch {
  batch_id: string;
  batch_size: number | null;
  total_items: number;
  completed_items: number;
  failed_items: number;
  status: 'open' | 'completed';
  message_id: string | null;
}
export interface RejectedMessage {
  id: string;
  reason: string;
  topic: string;
  partition: number;
  offset: string;
  account_id: string | null;
  job_id: string | null;
  raw?: string | null;
  created_at: string;
}
export interface RejectedMessageQuery extends PageQuery {
  account_id?: string;
  job_id?: string;
}

export type DeliveryStatus = 'pending' | 'retrying' | 'succeeded' | 'failed' | 'cancelled';
export type AttemptError =
  | 'http_status'
  | 'timeout'
  | 'connection_refused'
  | 'connection_reset'
  | 'dns'
  | 'tls'
  | 'blocked_address'
  | 'invalid_response'
  | 'other';
export interface Delivery {
  id: string;
  account_id: string;
  message_id: string;
  event: EventType;
  job_id: string | null;
  batch_id: string | null;
  endpoint_id: string | null;
  url: string;
  status: DeliveryStatus;
  attempt_count: number;
  next_attempt_at: string | null;
  test: boolean;
  last_status_code: number | null;
  last_error: AttemptError | null;
  waiting_reason: string | null;
  created_at: string;
  updated_at: string;
}
export interface Attempt {
  number: number;
  trigger: 'automatic' | 'manual';
  url: string;
  started_at: string;
  duration_ms: number | null;
  outcome: 'succeeded' | 'failed' | 'abandoned';
  status_code: number | null;
  error: AttemptError | null;
  error_message: string | null;
  response_body: string | null;
}
export interface DeliveryDetail extends Delivery {
  payload: WebhookPayload | null;
  attempts: Attempt[];
}
export interface RetryFilter extends Period {
  status?: DeliveryStatus;
  endpoint_id?: string;
  event?: EventType;
}
export interface DeliveryQuery extends RetryFilter, MessageSearch {}

export type StatusCounts = Record<DeliveryStatus, number>;
export interface Stats {
  since: string;
  until: string;
  interval: 'minute' | 'hour' | 'day';
  total: number;
  counts: StatusCounts;
  success_rate: number | null;
  latency_ms: { p50: number | null; p90: number | null; p99: number | null };
  series: { start: string; counts: StatusCounts }[];
  endpoints: { endpoint_id: string | null; counts: StatusCounts; success_rate: number | null }[];
}

export interface AuditEvent {
  position: number;
  stream: string;
  version: number;
  type: string;
  account_id: string | null;
  occurred_at: string;
  actor: string;
  data: Record<string, unknown>;
}
export interface AuditEventQuery extends Period {
  after?: number | string;
  before?: number | string;
  order?: 'asc' | 'desc';
  limit?: number;
  account_id?: string;
  stream?: string;
  type?: string;
}
export interface DeliveryHistory {
  state: { status: DeliveryStatus; attempt_count: number; next_attempt_at: string | null };
  events: AuditEvent[];
}
export interface Checkpoint {
  size: number;
  root: string;
  note: string | null;
  public_key: string | null;
}
export interface Proof {
  hashes: string[];
}
