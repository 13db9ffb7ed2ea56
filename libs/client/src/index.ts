export * from './rest.js';
export {
  verifyWebhook,
  WebhookVerificationError,
  type VerificationFailure,
  type VerifyOptions,
  type WebhookHeaders,
} from './verify-webhook.js';
