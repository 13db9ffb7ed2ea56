// Short names for the types that `npm run openapi` generates.
import type { components, operations } from './openapi.js';

type Schemas = components['schemas'];
type Query<Operation extends keyof operations> = NonNullable<operations[Operation]['parameters']['query']>;
/** Lets a `next_cursor`, which is text, be passed on in the parameters that take a position. */
type OrCursor<Fields, Name extends keyof Fields> = Omit<Fields, Name> & { [N in Name]?: Fields[N] | string };

export interface Page<Item> {
  data: Item[];
  next_cursor: string | null;
}
export type PageQuery = Query<'listEndpoints'>;
/** With the `etag` that was read, a change is refused with 412 if the thing has changed since. */
export interface Precondition {
  ifMatch?: string;
}
/** With `*`, a thing is made only if there is none yet. Otherwise the answer is 412. */
export interface IfNone {
  ifNoneMatch?: '*';
}
/** `etag` is missing only if a proxy has removed the header. */
export type WithEtag<Body> = Body & { etag?: string };
export type Period = Query<'getStats'>;
export type FieldError = Schemas['FieldProblem'];
export type Problem = Schemas['Problem'];
export type Count = Schemas['Count'];

export type Me = Schemas['Me'];
export type Role = Me['role'];
export type ApiKey = Schemas['ApiKey'];
export type ApiKeyQuery = Query<'listApiKeys'>;
export type NewApiKey = Schemas['NewApiKey'];
export type CreatedApiKey = Schemas['CreatedApiKey'];
export type NewDashboardLink = Schemas['NewDashboardLink'];
export type DashboardLink = Schemas['DashboardLink'];

export type Account = Schemas['Account'];
export type AccountQuery = Query<'listAccounts'>;
export type AccountChanges = Schemas['AccountChanges'];
export type Secret = Schemas['Secret'];
export type SavedAccount = Schemas['SavedAccount'];
export type RotatedSecret = Schemas['RotatedSecret'];
export type PublicKey = Schemas['PublicKey'];
export type Warning = Schemas['Warning'];
export type Rotation = Schemas['Rotation'];
export type Pause = Schemas['Pause'];
export type Erasure = Query<'erasePayloads'>;

export type Endpoint = Schemas['Endpoint'];
export type SavedEndpoint = Schemas['SavedEndpoint'];
export type Tls = Schemas['Tls'];
export type NewTls = Schemas['NewTls'];
export type Auth = Schemas['Auth'];
export type NewAuth = Schemas['NewAuth'];
export type NewEndpoint = Schemas['NewEndpoint'];
export type PreviewRequest = Schemas['PreviewRequest'];
export type Preview = Schemas['Preview'];
export type EndpointChanges = Schemas['EndpointChanges'];
export type TestRequest = Schemas['TestRequest'];
export type ReplayRequest = Schemas['ReplayRequest'];
export type RecoverRequest = Schemas['RecoverRequest'];
export type Recovery = Schemas['Recovery'];
export type FailingDestination = Schemas['FailingDestination'];
export type FailingDestinationQuery = Query<'listAllFailingDestinations'>;
export type NewDeliveryId = Schemas['NewDeliveryId'];

export type EventTypeDefinition = Schemas['EventTypeDefinition'];
export type NewEventType = Schemas['NewEventType'];
export type DataField = Schemas['DataField'];
export type Outcome = Schemas['Outcome'];
export type Outcomes = Schemas['Outcomes'];
export type Rejection = Schemas['Rejection'];
export type Message = Schemas['Message'];
export type MessageDetail = Schemas['MessageDetail'];
export type MessageDelivery = Schemas['MessageDelivery'];
export type MessageQuery = Query<'listMessages'>;
export type MessageSearch = Query<'findMessages'>;
export type MessagePage = Schemas['MessagePage'];
export type ArchivedMessage = Schemas['ArchivedMessage'];
export type FoundMessages = Schemas['FoundMessages'];
export type FeedMessage = Schemas['FeedMessage'];
export type FeedPage = Schemas['FeedPage'];
export type FeedQuery = Query<'readFeed'>;
export type ResendRequest = Schemas['ResendRequest'];
export type Batch = Schemas['Batch'];
export type BatchQuery = Query<'listBatches'>;
export type RejectedMessage = Schemas['RejectedMessage'];
export type RejectedMessageQuery = Query<'listRejectedMessages'>;
export type RawQuery = Query<'getRejectedMessage'>;
export type RejectedMessageSelection = Schemas['RejectedSelection'];
export type RedriveRequest = Schemas['RedriveRequest'];
export type RedriveOutcome = Schemas['RedriveOutcome'];
export type RedriveCounts = Schemas['RedriveCount'];

export type Delivery = Schemas['Delivery'];
export type DeliveryDetail = Schemas['DeliveryDetail'];
export type DeliveryStatus = Delivery['status'];
export type DeliveryQuery = Query<'listDeliveries'>;
export type Attempt = Schemas['Attempt'];
export type AttemptError = NonNullable<Attempt['error']>;
export type Undelivered = Schemas['Undelivered'];
export type UndeliveredList = Schemas['UndeliveredList'];
export type UndeliveredScope = Schemas['UndeliveredScope'];
export type RequestsInFlight = Schemas['RequestsInFlight'];
export type Recovered = Schemas['Recovered'];
export type Dismissed = Schemas['Dismissed'];
export type MessageDestination = Schemas['MessageDestination'];
export type MessageDestinationList = Schemas['MessageDestinationList'];
export type RetryFilter = Schemas['RetryFilter'];
export type RetryAllFilter = Schemas['CrossAccountRetryFilter'];
export type Stats = Schemas['Stats'];
export type StatusCounts = Schemas['StatusCounts'];
export type AttemptCounts = Schemas['AttemptCounts'];
export type SkippedStats = Schemas['SkippedStats'];

export type Overview = Schemas['Overview'];
export type OverviewQuery = Query<'getOverview'>;
export type FailingGroup = Schemas['FailingGroup'];
export type ArchiveStatus = Schemas['ArchiveInfo'];

export type AuditEvent = Schemas['AuditEvent'];
export type Actor = Schemas['Actor'];
export type AuditEventQuery = OrCursor<Query<'listEvents'>, 'after' | 'before'>;
export type DeliveryHistory = Schemas['DeliveryHistory'];
export type DeliveryHistoryQuery = Query<'getDeliveryHistory'>;
export type Checkpoint = Schemas['Checkpoint'];
export type WitnessedQuery = Query<'getCheckpoint'>;
export type Receipt = Schemas['Receipt'];
export type InclusionProof = Schemas['InclusionProof'];
export type InclusionQuery = Query<'getInclusionProof'>;
export type ConsistencyProof = Schemas['ConsistencyProof'];
export type ConsistencyQuery = Query<'getConsistencyProof'>;
export type ReceiptOptions = Schemas['ReceiptOptions'];
export type StatementQuery = Query<'getStatement'>;
export type StatementStep = Schemas['StatementStep'];
export type ExportPage = Schemas['ExportPage'];
export type ExportQuery = OrCursor<Query<'exportEvents'>, 'cursor'>;
