import { AWS_REASONS, awsErrorCode, checkAwsUrl } from './aws/aws-rules.js';
import type { Kind } from './kind.js';
import { refusal } from './refusal.js';

const NO_QUEUE = 'The queue does not exist, or this key may not see it. Check the URL and aws.region.';
const DENIED = 'This key may not send to the queue. Allow it sqs:SendMessage.';
const THROTTLED = 'The queue gets more than its quota. Give the endpoint a rate limit.';
const REASONS = {
  ...AWS_REASONS,
  QueueDoesNotExist: NO_QUEUE,
  'AWS.SimpleQueueService.NonExistentQueue': NO_QUEUE,
  AccessDenied: DENIED,
  AccessDeniedException: DENIED,
  RequestThrottled: THROTTLED,
  ThrottlingException: THROTTLED,
  KmsAccessDenied: "This key may not use the queue's KMS key. Allow it kms:GenerateDataKey and kms:Decrypt.",
  KmsDisabled: "The queue's KMS key is disabled.",
  InvalidParameterValueException: "The queue refused the message. Check the queue's maximum message size.",
};

const QUEUE_PATH = /\/[^/]+\/[\w-]{1,80}(?:\.fifo)?$/;
/** The only characters that JSON text may hold and an SQS message may not. */
const NONCHARACTERS = /[\ufffe\uffff]/g;

/** `SendMessage`, in AWS's JSON protocol. Our headers are at most nine, and a message has room for ten attributes. */
export const sqs: Kind = {
  awsService: 'sqs',
  request({ accountId, dedupKey, headers, body }, { href }) {
    const attributes = headers.map(([name, value]) => [name, { DataType: 'String', StringValue: value }] as const);
    const call = {
      QueueUrl: href,
      MessageBody: body.toString(),
      MessageAttributes: Object.fromEntries(attributes),
      ...(href.endsWith('.fifo') && { MessageGroupId: accountId, MessageDeduplicationId: dedupKey }),
    };
    return {
      method: 'POST',
      path: '/',
      contentType: 'application/x-amz-json-1.0',
      headers: [['X-Amz-Target', 'AmazonSQS.SendMessage']],
      body: Buffer.from(JSON.stringify(call)),
    };
  },
  respell(body) {
    const text = body.toString();
    const escaped = text.replace(NONCHARACTERS, (character) => `\\u${character.charCodeAt(0).toString(16)}`);
    return escaped === text ? body : Buffer.from(escaped);
  },
  failure(statusCode, body) {
    if (statusCode >= 300) return refusal('SQS', statusCode, awsErrorCode(body), REASONS);
    if (body.includes('MessageId')) return null;
    const message = `The answer was ${statusCode}, but had no message id. Check that the URL is that of an SQS queue.`;
    return { error: 'other', message };
  },
  check(url, aws) {
    const expected = "must be a queue's URL, such as https://sqs.eu-west-1.amazonaws.com/123456789012/pdfs";
    return checkAwsUrl(url, aws, QUEUE_PATH.test(url.pathname) ? null : expected);
  },
};
