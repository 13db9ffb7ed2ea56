import { ChoiceField, NestedField, TextField, TimeField } from '#platform';
import { OAUTH_METHODS, type OAuthClient } from '#sender';

const AUTH_TYPES = ['oauth2'] as const;
const MAY_BE_ABSENT = { optional: true, nullable: true };
const METHOD_MEANING =
  "How the client's id and secret are sent: in a Basic `Authorization` header, escaped as OAuth 2 has it (`basic`) or " +
  'as they are (`basic_raw`), or in the form (`post`).';

export class NewTls {
  @TextField('The certificate to present, with any intermediates, in PEM. It needs `client_key`.', MAY_BE_ABSENT)
  client_certificate?: string | null;

  @TextField("That certificate's private key, in PEM and not encrypted.", MAY_BE_ABSENT)
  client_key?: string | null;

  @TextField('The authorities to trust in place of the public ones, in PEM.', MAY_BE_ABSENT)
  ca?: string | null;
}

export class Authority {
  @TextField('Whom it names.')
  subject!: string;

  @TimeField('When it expires.')
  expires_at!: Date;
}

export class Tls {
  @TextField('Whom the client certificate names; `null` if there is none.', { nullable: true })
  subject!: string | null;

  @TimeField('When the client certificate expires.', { nullable: true })
  expires_at!: Date | null;

  @NestedField('The certificate in `ca`; of several, the one that expires first.', Authority, { nullable: true })
  authority!: Authority | null;
}

export class NewAuth {
  @ChoiceField("OAuth 2's client credentials grant.", AUTH_TYPES)
  type!: (typeof AUTH_TYPES)[number];

  @TextField("Where to ask for tokens. The rules of an endpoint's URL apply.")
  token_url!: string;

  @TextField("The client's id.", { maxLength: 1024 })
  client_id!: string;

  @TextField("The client's secret. An update that moves neither URL to another origin may leave it out, to keep it.", {
    optional: true,
    maxLength: 4096,
  })
  client_secret?: string;

  @TextField('The scopes to ask for, separated by spaces.', { ...MAY_BE_ABSENT, maxLength: 2048 })
  scope?: string | null;

  @TextField('The `audience` to ask for, where the provider wants one.', { ...MAY_BE_ABSENT, maxLength: 2048 })
  audience?: string | null;

  @TextField('The `resource` to ask for (RFC 8707), where the provider wants one.', {
    ...MAY_BE_ABSENT,
    maxLength: 2048,
  })
  resource?: string | null;

  @ChoiceField(`${METHOD_MEANING} Default: \`basic\`.`, OAUTH_METHODS, MAY_BE_ABSENT)
  method?: OAuthClient['method'] | null;
}

export class Auth {
  @ChoiceField("OAuth 2's client credentials grant.", AUTH_TYPES)
  type!: (typeof AUTH_TYPES)[number];

  @TextField('Where tokens come from. Auditors, support and read-only links see only its origin.')
  token_url!: string;

  @TextField("The client's id.")
  client_id!: string;

  @TextField('The scopes that are asked for.', { nullable: true })
  scope!: string | null;

  @TextField('The `audience` that is asked for.', { nullable: true })
  audience!: string | null;

  @TextField('The `resource` that is asked for.', { nullable: true })
  resource!: string | null;

  @ChoiceField(METHOD_MEANING, OAUTH_METHODS)
  method!: OAuthClient['method'];
}

export class Aws {
  @TextField('The region of the queue or bucket, such as `eu-west-1`.', { maxLength: 64 })
  region!: string;

  @TextField("The access key's id.", { maxLength: 256 })
  access_key_id!: string;
}

export class NewAws extends Aws {
  @TextField("Its secret. An update that keeps the key's id and the URL's origin may leave it out, to keep it.", {
    optional: true,
    maxLength: 1024,
  })
  secret_access_key?: string;
}
