export const OAUTH_METHODS = ['basic', 'basic_raw', 'post'] as const;

/** How an endpoint gets its access tokens, by OAuth 2's client credentials grant. */
export interface OAuthClient {
  /** As `parseWebhookUrl` gave it, with no user name or password. */
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
  scope: string | null;
  audience: string | null;
  /** RFC 8707's name for the receiver. */
  resource?: string;
  /** The client's id and secret travel in a Basic `Authorization` header, escaped or as they are, or in the form. */
  method: (typeof OAUTH_METHODS)[number];
}
