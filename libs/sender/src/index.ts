export { AddressPolicy } from './address-policy.js';
export { ATTEMPT_ERRORS, type AttemptError, type AttemptResult, type OwnFault } from './attempt-result.js';
export type { ClientTls } from './client-tls.js';
export { checkCustomHeaders } from './custom-headers.js';
export type { AwsCredentials } from './kinds/kind.js';
export { checkKind, DESTINATION_TYPES, type DestinationType } from './kinds/kinds.js';
export { shapeBody } from './kinds/shape-body.js';
export { OAUTH_METHODS, type OAuthClient } from './oauth/oauth-client.js';
export { ownTokens } from './oauth/own-tokens.js';
export { type Attempt, Sender, type SenderOptions } from './sender.js';
export { USUAL_MAX_IDLE } from './transport.js';
export { secretWarning } from './secret-warning.js';
export { showUrl, type UrlMasking } from './show-url.js';
export { generateSecret, Signer } from './sign.js';
export { generateSigningKey, publicKeyOf } from './signing-key.js';
export { Target } from './target.js';
export {
  describeUrl,
  hasUnescapedPassword,
  type ParsedUrl,
  parseWebhookUrl,
  restoreMaskedPassword,
  type WebhookUrl,
} from './webhook-url.js';
