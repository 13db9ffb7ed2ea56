import { BooleanField, ChoiceField, idShape, IntegerField, ObjectField, TextField, TimeField } from '#platform';
import { KEY_ACCESSES, type KeyAccess } from '../roles/access.js';
import { NAME, ONLY_A_DIGEST } from './api-key.dto.js';

const HOUR_SECONDS = 3600;

export class LinkTheme {
  @ChoiceField("Default: `system`, the reader's own setting.", ['light', 'dark', 'system'], { optional: true })
  mode?: 'light' | 'dark' | 'system';

  @TextField('The colour of buttons and links. Text in it is made darker or lighter until it can be read.', {
    optional: true,
    shape: { pattern: /^#([0-9a-fA-F]{3}){1,2}$/, rule: 'must be a colour such as #0a7d5a or #07a' },
    example: '#0a7d5a',
  })
  accent?: string;
}

export class NewDashboardLink {
  @IntegerField('How long the link works. It ends no later than the key that makes it.', {
    optional: true,
    minimum: 1,
    maximum: 7 * 24 * HOUR_SECONDS,
    default: HOUR_SECONDS,
  })
  expires_in_seconds: number = HOUR_SECONDS;

  @TextField(`Who the link is for. ${ONLY_A_DIGEST}`, NAME)
  name?: string | null;

  @ChoiceField(
    '`read` changes nothing, and sees no secret and no URL beyond its origin, not even in a payload. It gets no receipts. Default: `full`.',
    KEY_ACCESSES,
    { optional: true },
  )
  access?: KeyAccess;

  @BooleanField('For a frame: tabs in place of the brand, the sidebar and sign-out.', { optional: true })
  embedded?: boolean;

  @ObjectField('How the pages look.', LinkTheme, { optional: true })
  theme?: LinkTheme;

  @TextField('Where the page leads once the link has stopped working.', {
    optional: true,
    maxLength: 2048,
    shape: {
      pattern: /^https?:\/\/[^\s/?#@\\]+([/?#]\S*)?$/,
      rule: 'must be an http or https URL, with no user name or space',
    },
    example: 'https://app.example.com/settings/webhooks',
  })
  return_url?: string;
}

export class DashboardLink {
  @TextField("The id of the link's key, by which it can be revoked.", idShape('key'))
  id!: string;

  @TextField('The dashboard, with the token and its looks in the fragment, which browsers do not send to servers.')
  url!: string;

  @TextField('An `account` key that cannot make links.')
  token!: string;

  @TimeField('When it stops working.')
  expires_at!: Date;
}
