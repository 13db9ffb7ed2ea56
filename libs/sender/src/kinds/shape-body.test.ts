import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkKind, type DestinationType } from './kinds.js';
import { shapeBody } from './shape-body.js';

const bodyOf = (data: object, event = 'job.completed') =>
  Buffer.from(JSON.stringify({ event, timestamp: '2025-01-15T10:30:02Z', data }));

function sent(type: DestinationType, template: unknown, data: object, event?: string): string {
  expect(checkKind({ type, template, url: null, aws: null })).toEqual([]);
  const shaped = shapeBody({ type, template }, bodyOf(data, event));
  if (!shaped.ok) throw new Error(shaped.reason);
  return shaped.body.toString();
}
const json = (...args: Parameters<typeof sent>) => JSON.parse(sent(...args));

const LINK = 'https://files.example/a_b.pdf?x=1&y=2';

describe('a template', () => {
  const data = { id: 'job_1', pages: 3, live: false, none: null, files: [{ name: 'a' }], quote: '{{event}}' };

  it.each([
    ['{{data.pages}}', 3],
    ['{{ data.live }}', false],
    ['{{data.files}}', [{ name: 'a' }]],
    ['{{data.files.0.name}}', 'a'],
    ['{{data.missing.deeper}}', null],
    ['{{data.constructor}}', null],
    ['{{data.__proto__}}', null],
    ['{{data.files.length}}', null],
    ['{{data.id.0}}', null],
    ['{{data.quote}}!', '{{event}}!'],
    ['{{event}}: {{data.pages}}{{data.missing}}{{data.none}} {{data.live}}', 'job.completed: 3 false'],
    ['in {{data.files}}', 'in [{"name":"a"}]'],
    ['{{DATE({{timestamp}}, SHORT)}}', '{{DATE(2025-01-15T10:30:02Z, SHORT)}}'],
  ])('fills in %s', (text, value) => {
    expect(json('webhook', { a: [text, 1] }, data)).toEqual({ a: [value, 1] });
  });

  it('keeps any value as it is, and any text as text, in compact JSON', () => {
    const plain = fc.jsonValue().filter((value) => !JSON.stringify(value).includes('{{'));
    const holds = fc.property(plain, fc.jsonValue(), fc.string({ unit: 'binary' }), (fixed, value, text) => {
      const template = { fixed, value: '{{data.value}}', text: '"{{data.text}}\\' };
      expect(sent('webhook', template, { value, text })).toBe(JSON.stringify({ fixed, value, text: `"${text}\\` }));
    });
    fc.assert(holds, { seed: 29, numRuns: 300 });
  });

  it('gives 100 KiB and not a byte more', () => {
    const text = 'é'.repeat(51_199);
    expect(Buffer.byteLength(sent('webhook', '{{data.text}}', { text }))).toBe(102_400);
    expect(() => sent('webhook', '{{data.text}}.', { text })).toThrow('over 100 KiB');
    // Built whole, this would be longer than a string can be.
    expect(() => sent('webhook', '{{data}}'.repeat(20_000), { text })).toThrow('over 100 KiB');
  });

  it.each<[unknown, string]>([
    [{ a: '{{job_id}}' }, '{{job_id}}, which names no field'],
    [['{{data.files[0]}}'], 'names no field'],
    ['{{#if data.x}}', 'names no field'],
    ['{{data.name|upcase}}', 'names no field'],
    ['{{data.job_id}', 'does not end with }}'],
    [{ '{{event}}': 1 }, 'only values'],
    [JSON.parse('['.repeat(33) + ']'.repeat(33)), 'at most 32 levels'],
  ])('is refused with the cause: %j', (template, cause) => {
    expect(checkKind({ type: 'webhook', template, url: null, aws: null })).toEqual([
      { field: 'template', message: expect.stringContaining(cause) },
    ]);
  });
});

describe('a chat message', () => {
  const data = { job_id: '<!channel> & @here', download_url: LINK, size_bytes: 4, note: '[x](y)', empty: '' };

  it("for Slack has users' text only where no markup is read, or escaped", () => {
    const { text, mrkdwn, unfurl_links, blocks } = json('slack', null, data);
    expect([text, mrkdwn, unfurl_links]).toEqual(['Job completed: &lt;!channel&gt; &amp; @\u2060here', false, false]);
    const lines = blocks[0].elements.map((line: any) => line.elements);
    expect(lines.map((line: any[]) => line.map((each) => each.text).join(''))).toEqual([
      'Job completed: <!channel> & @here',
      'Job id: <!channel> & @here',
      'Size bytes: 4',
      'Note: [x](y)',
      'Download the PDF',
    ]);
    expect(lines.flat().filter(({ type }: any) => type !== 'text')).toMatchObject([{ type: 'link', url: LINK }]);
  });

  it('for Teams is a card of text runs, for any event type', () => {
    const { type, attachments } = json('teams', null, { note: '[x](y)', download_url: LINK, test: true }, 'doc.signed');
    const [{ contentType, content }] = attachments;
    expect([type, contentType]).toEqual(['message', 'application/vnd.microsoft.card.adaptive']);
    expect(content.body.flatMap((line: any) => line.inlines)).toMatchObject(
      ['[Test] Doc signed', 'Note: ', '[x](y)', 'Test: ', 'true'].map((text) => ({ type: 'TextRun', text })),
    );
    expect(content.actions).toMatchObject([{ type: 'Action.OpenUrl', url: LINK }]);
  });

  it('links to nothing but http and https', () => {
    expect(json('teams', null, { download_url: 'javascript:alert(1)' }).attachments[0].content.actions).toEqual([]);
  });

  it('stays within the 28 KB that Teams takes, and says how much it leaves out', () => {
    const long = '😀'.repeat(400);
    const fields = Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`${i}${long}`, long]));
    const card = sent('teams', null, { job_id: long, download_url: LINK + 'x'.repeat(2950), ...fields });
    expect(Buffer.byteLength(card)).toBeLessThan(28_000);
    expect(card).toMatch(/Fields not shown.*"text":"6".*Action.OpenUrl/);
  });

  it("from a template escapes fields for Slack, and leaves the template's own markup and URLs alone", () => {
    const template = {
      text: '<!here> <{{data.download_url}}|{{data.job_id}}>',
      whole: '{{data.job_id}}',
      link: { text: '<{{data.bang}}|Open>' },
      markdown: { type: 'markdown', text: '{{data.note}} {{data.job_id}}' },
      nested: '{{data}}',
      button: { type: 'button', url: '{{data.download_url}}' },
      rich: { type: 'text', text: '{{data.job_id}}' },
    };
    const escaped = '&lt;!channel&gt; &amp; @\u2060here';
    expect(json('slack', template, { ...data, bang: '!channel' })).toMatchObject({
      text: `<!here> <https://files.example/a_b.pdf?x=1&amp;y=2|${escaped}>`,
      whole: escaped,
      link: { text: '<\u2060!channel|Open>' },
      markdown: { text: `\\[x\\]\\(y\\) ${escaped}` },
      nested: { job_id: escaped },
      button: { url: LINK },
      rich: { text: data.job_id },
    });
  });

  it('from a template escapes fields for Teams where Markdown is read', () => {
    const template = {
      block: { type: 'TextBlock', text: '**{{data.note}}**' },
      facts: [{ title: 'When', value: '{{timestamp}}' }, { value: '{{data.list}}' }],
      run: { type: 'TextRun', text: '{{data.note}}' },
      action: { type: 'Action.OpenUrl', url: '{{data.download_url}}' },
    };
    expect(json('teams', template, { ...data, list: '- a_b\n1. 1.5' })).toMatchObject({
      block: { text: '**\\[x\\]\\(y\\)**' },
      facts: [{ value: '2025-01-15T10:30:02Z' }, { value: '\\- a\\_b\n1\\. 1.5' }],
      run: { text: '[x](y)' },
      action: { url: LINK },
    });
  });
});

describe("an endpoint's URL", () => {
  const aws = { region: 'eu-west-1', accessKeyId: 'id', secretAccessKey: 'secret' };

  it.each<[DestinationType, string, string | undefined]>([
    ['slack', 'https://hooks.slack.com/services/T0/B0/x', undefined],
    ['slack', 'https://app.slack.com/client/T0/C0', 'url'],
    ['teams', 'https://teams.microsoft.com/l/channel/19', 'url'],
    ['sqs', 'https://sqs.eu-west-1.amazonaws.com/123456789012/pdfs.fifo', undefined],
    ['sqs', 'https://sqs.eu-west-1.amazonaws.com/', 'url'],
    ['sqs', 'https://sqs.us-gov-west-1.amazonaws.com/123456789012/pdfs', 'aws.region'],
    ['s3', 'https://my-us-east-1.s3.amazonaws.com', undefined],
    ['s3', 'https://s3.eu-west-1.amazonaws.com/bucket/prefix', undefined],
    ['s3', 'https://s3.eu-west-1.amazonaws.com', 'url'],
    ['s3', 'https://bucket.s3.us-east-2.amazonaws.com', 'aws.region'],
    ['s3', 'https://bucket.s3.amazonaws.com/?prefix=a', 'url'],
    ['s3', 'https://eu-west-1.console.aws.amazon.com/s3/buckets/bucket', 'url'],
  ])('for %s, %s, is at fault in: %s', (type, url, field) => {
    expect(checkKind({ type, url, aws, template: null })[0]?.field).toBe(field);
  });
});
