/** Markdown's punctuation, and what starts a list or a heading at the start of a line. */
const MARKUP = /[\\`*_~[\]()<>&]|[-+#=](?<=^ {0,3}.)|\.(?<=^ {0,3}\d{1,9}\.)(?!\S)/gm;

export function escapeMarkdown(text: string): string {
  return text.replace(MARKUP, '\\$&');
}
