import { readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { SettingError } from '../errors.js';

const BLANK_OR_COMMENT = /^\s*(#|$)/;
const ASSIGNMENT = /^\s*(?:export\s+)?[\w.-]+(?:\s*=|:(?=\s))(.*)$/s;
/** From the opening quote to the end of the line that closes it, which may be a later one. */
const QUOTED = /^\s*(["'`])(?:\\\1|(?!\1).)*\1[^\S\n]*(?:#[^\n]*)?(?=\n|$)/s;

/** Why the parser would pass over this line, or read only a part of it. It never quotes the line: values are secrets. */
function fault(line: string, value: string | undefined, isQuoted: boolean): string | null {
  if (/[\0\ufffd]/.test(line)) return 'is not UTF-8 text: save the file as UTF-8';
  if (value === undefined) return 'is neither NAME=value nor a comment that begins with #';
  if (isQuoted) return null;
  if (/^\s*["'`]/.test(value)) return 'has a quote that is not closed, or text after the closing quote';
  if (/^\s*[“”„‘’]/.test(value)) return 'has typographic quotes: use straight ones';
  return /^([^#]*[^#\s])?#/.test(value) ? 'has a # that would cut the value short: put the value in quotes' : null;
}

/** The variables of a `.env` text. A line that would not be read whole throws a SettingError that names it. */
export function parseEnvFile(text: string, file: string): Record<string, string> {
  const lines = text.split(/\r\n?|\n/);
  const variables: Record<string, string> = {};
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    if (BLANK_OR_COMMENT.test(line)) continue;
    const value = ASSIGNMENT.exec(line)?.[1];
    const quoted = value?.trim() ? QUOTED.exec([value, ...lines.slice(index + 1)].join('\n'))?.[0] : undefined;
    const problem = fault(line, value, quoted !== undefined);
    if (problem) throw new SettingError(`${file}, line ${index + 1}, ${problem}`);
    const lineCount = quoted?.split('\n').length ?? 1;
    Object.assign(variables, parse(lines.slice(index, index + lineCount).join('\n')));
    index += lineCount - 1;
  }
  return variables;
}

export function readEnvFile(file: string): Record<string, string> {
  return parseEnvFile(readFileSync(file, 'utf8'), file);
}
