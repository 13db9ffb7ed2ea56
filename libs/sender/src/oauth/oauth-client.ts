export const OAUTH_METHODS = ['basic', 'post'] as const;

/** How an endpoint gets its access tokens, by OAuth 2's client credentials grant. */
export interface OAuthClient {
  /** As `parseWebhookUrl` gave it, with no user name or password. */
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
  scope: string | null;
  audience: string | null;
  /** Whether the client's id and secret travel in a Basic `Authorization` header, or in the form that is posted. */
  method: (typeof OAUTH_METHODS)[number];
}
