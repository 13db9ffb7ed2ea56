/** What an endpoint brings to its TLS connections, as tidy PEM. The certificate and its key come together. */
export interface ClientTls {
  /** The client certificate, followed by its intermediates. */
  certificate: string | null;
  /** Its private key, not encrypted. */
  key: string | null;
  /** The authorities that the receiver's certificate must come from. Null trusts the public ones. */
  ca: string | null;
}
