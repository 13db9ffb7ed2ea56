import { escapeMarkdown } from './chat/escape-markdown.js';
import { LINK_TEXT, summarize } from './chat/summary.js';
import type { Kind } from './kind.js';
import { refusal } from './refusal.js';
import { webhook } from './webhook.js';

const COPY_AGAIN = 'Copy the whole URL from the workflow again.';
const ANYONE = 'The workflow asks for a sign-in. Let anyone trigger it, and copy its URL again.';
const REASONS = {
  WorkflowTriggerIsNotEnabled: 'The workflow is turned off or suspended. Turn it on.',
  WorkflowNotFound: 'The workflow no longer exists. Make a new one, and save its URL.',
  AuthorizationFailed: `The URL's signature is not valid. ${COPY_AGAIN}`,
  MissingApiVersionParameter: `The URL is cut short. ${COPY_AGAIN}`,
  DirectApiAuthorizationRequired: ANYONE,
  TriggerInputSchemaMismatch: 'The message is not what the workflow expects. Check the template.',
  WorkflowRequestsThrottled: 'The workflow gets too many requests. Give the endpoint a rate limit.',
};

const line = (...inlines: object[]): object => ({ type: 'RichTextBlock', spacing: 'Small', inlines });
const run = (text: string, style?: object): object => ({ type: 'TextRun', text, ...style });

/** A workflow's webhook trigger. The message is an Adaptive Card of text runs, in which Markdown is not read. */
export const teams: Kind = {
  ...webhook,
  compose(message) {
    const { title, fields, link } = summarize(message);
    const content = {
      $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
      type: 'AdaptiveCard',
      version: '1.2',
      body: [
        line(run(title, { weight: 'Bolder', size: 'Medium' })),
        ...fields.map(({ label, value }) => line(run(`${label}: `, { weight: 'Bolder' }), run(value))),
      ],
      actions: link ? [{ type: 'Action.OpenUrl', title: LINK_TEXT, url: link }] : [],
    };
    const attachments = [{ contentType: 'application/vnd.microsoft.card.adaptive', contentUrl: null, content }];
    return { type: 'message', attachments };
  },
  // Markdown is read in a TextBlock, in a fact, which has no type, and in a message's own text.
  escapeAt: (key, type) =>
    /^(?:text|title|value)$/.test(key) && (type === 'TextBlock' || type === 'message' || type === null)
      ? escapeMarkdown
      : null,
  failure(statusCode, body) {
    if (statusCode >= 300) return refusal('Teams', statusCode, /"code"\s*:\s*"([^"]*)"/.exec(body)?.[1], REASONS);
    // A connector's URL answers 200 whatever became of the message.
    const refusedWith = /Microsoft Teams endpoint returned HTTP error (\d{3})/.exec(body)?.[1];
    if (refusedWith === undefined) return null;
    return {
      error: 'other',
      message: `The connector answered ${statusCode}, but Teams refused with ${refusedWith}.`,
    };
  },
  check({ hostname }) {
    if (!/^teams\.(?:microsoft\.com|cloud\.microsoft|live\.com)$/.test(hostname)) return [];
    return [{ field: 'url', message: "is a link to Teams itself: give the URL of a workflow's webhook trigger" }];
  },
};
