import type { FieldError } from '#platform/pure';
import type { Failure } from '../failure.js';
import type { EscapeAt } from '../template/template.js';

export type Header = readonly [name: string, value: string];

export interface AwsCredentials {
  region: string;
  accessKeyId: string;
  secretAccessKey: string;
}

/** A webhook's body, parsed. */
export interface Message {
  event: string;
  timestamp: string;
  data: Record<string, unknown>;
}

export interface SignedDelivery {
  accountId: string;
  dedupKey: string;
  /** The dedup key, but the same when somebody has the message sent once more. */
  firstDedupKey: string;
  /** In its final shape. */
  body: Buffer;
  /** The ids, and the signatures of `body`. */
  headers: readonly Header[];
}

export interface Address {
  href: string;
  pathname: string;
  /** With the query. */
  path: string;
}

/** The sender adds `Host`, `Content-Length`, `User-Agent`, and the endpoint's own headers and credentials. */
export interface KindRequest {
  method: 'POST' | 'PUT';
  path: string;
  contentType: string;
  headers: readonly Header[];
  body: Buffer;
}

/** A kind of destination. Every function is pure. */
export interface Kind {
  request(delivery: SignedDelivery, address: Address): KindRequest;
  /** The failure that an answer means. With null, its status decides, as for a webhook. */
  failure?(statusCode: number, body: string): Failure | null;
  /** What is wrong with an endpoint's settings for this kind. */
  check?(url: URL, aws: AwsCredentials | null): FieldError[];
  /** What is sent in place of the webhook's body, unless the endpoint has a template. */
  compose?(message: Message): object;
  /** For a destination that reads markup in a template's strings. */
  escapeAt?: EscapeAt;
  /** Spells the same JSON in a way that the destination accepts. */
  respell?(body: Buffer): Buffer;
  /** Requests are signed for this service, with the endpoint's `aws`. */
  awsService?: string;
}
