import { asText } from '../../template/template.js';
import type { Message } from '../kind.js';

// These keep the longest summary within the 28 KB that Teams takes.
const MOST_FIELDS = 15;
const LONGEST = { label: 40, title: 150, value: 250, link: 3000 };

export const LINK_TEXT = 'Download the PDF';

/** A message of any event type, for people to read. All of it is plain text, and none is empty. */
export interface Summary {
  title: string;
  fields: { label: string; value: string }[];
  link: string | null;
}

export function summarize({ event, data }: Message): Summary {
  const link = linkOf(data.download_url);
  const all = Object.entries(data)
    .filter(([name]) => name !== 'download_url' || link === null)
    .map(([name, value]) => ({ label: cut(inWords(name), LONGEST.label), value: cut(asText(value), LONGEST.value) }))
    .filter(({ value }) => value !== '');
  const fields = all.slice(0, MOST_FIELDS);
  if (all.length > fields.length) fields.push({ label: 'Fields not shown', value: String(all.length - fields.length) });

  const subject = asText(data.job_id ?? data.batch_id ?? null);
  const title = `${data.test === true ? '[Test] ' : ''}${inWords(event)}${subject && `: ${subject}`}`;
  return { title: cut(title, LONGEST.title), fields, link };
}

function linkOf(value: unknown): string | null {
  const href = (typeof value === 'string' && URL.parse(value)?.href) || '';
  return /^https?:/.test(href) && JSON.stringify(href).length <= LONGEST.link ? href : null;
}

/** `job.completed` is "Job completed". */
function inWords(name: string): string {
  const words = name.replace(/[._]/g, ' ').trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** One line of at most `length` characters. */
function cut(text: string, length: number): string {
  const characters = Array.from(text.replace(/[\p{Cc}\p{Cs}]+/gu, ' ').trim());
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}
