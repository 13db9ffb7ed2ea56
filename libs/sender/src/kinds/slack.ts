import { escapeMarkdown } from './chat/escape-markdown.js';
import { LINK_TEXT, summarize } from './chat/summary.js';
import type { Kind } from './kind.js';
import { refusal } from './refusal.js';
import { webhook } from './webhook.js';

const NEW_URL = 'Make a new incoming webhook, and save its URL.';
const REASONS = {
  no_text: 'The message has no text. Give the template a "text" or "blocks".',
  invalid_payload: 'Slack cannot read the message. Check the template.',
  invalid_blocks: "Slack does not accept the message's blocks. Check the template.",
  invalid_blocks_format: 'The template\'s "blocks" must be a list of blocks.',
  invalid_token: `The URL is wrong, or has been revoked. ${NEW_URL}`,
  no_service: `The incoming webhook is disabled or removed. ${NEW_URL}`,
  no_active_hooks: `The incoming webhook is disabled. ${NEW_URL}`,
  no_team: `The URL names no workspace. ${NEW_URL}`,
  team_disabled: 'The workspace is no longer active.',
  channel_not_found: `The channel no longer exists. ${NEW_URL}`,
  channel_is_archived: 'The channel is archived. Restore it, or use the URL of another.',
  action_prohibited: "The workspace's administrators do not allow this webhook to post there.",
  posting_to_general_channel_denied: 'Whoever made the webhook may not post in that channel.',
  rate_limited: "Slack takes about one message a second. Set the endpoint's rate limit to 1.",
};

/**
 * Links and mentions are written between `<` and `>`. Slack also finds a bare `@channel`, and a template's own `<`
 * may come before `!channel`. These have no escape, so an invisible word joiner breaks them up.
 */
function escape(text: string): string {
  const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return /^https?:\/\/\S+$/.test(text) ? escaped : escaped.replace(/(?<![a-z\d])@|^(?=[!#])/gi, '$&\u2060');
}

const line = (...elements: object[]): object => ({ type: 'rich_text_section', elements });
const bold = (text: string): object => ({ type: 'text', text, style: { bold: true } });

/** An incoming webhook. The message is rich text, whose `text` elements Slack shows as they are. */
export const slack: Kind = {
  ...webhook,
  compose(message) {
    const { title, fields, link } = summarize(message);
    const elements = [
      line(bold(title)),
      ...fields.map(({ label, value }) => line(bold(`${label}: `), { type: 'text', text: value })),
      ...(link ? [line({ type: 'link', url: link, text: LINK_TEXT })] : []),
    ];
    // `text` is for notifications. Unfurling would have Slack fetch the PDF.
    const blocks = [{ type: 'rich_text', elements }];
    return { text: escape(title), mrkdwn: false, unfurl_links: false, unfurl_media: false, blocks };
  },
  escapeAt(key, type) {
    if (/(?:^|_)(?:url|link)$/.test(key) || type === 'text' || type === 'link') return null;
    return type === 'markdown' ? (text) => escapeMarkdown(escape(text)).replaceAll('\\&', '&') : escape;
  },
  failure(statusCode, body) {
    if (statusCode < 300) return null;
    return refusal('Slack', statusCode, statusCode === 429 ? 'rate_limited' : body.trim(), REASONS);
  },
  check({ hostname }) {
    if (!/(?:^|\.)slack\.com$/.test(hostname) || hostname === 'hooks.slack.com') return [];
    return [{ field: 'url', message: "must be an incoming webhook's URL, which starts with https://hooks.slack.com/" }];
  },
};
