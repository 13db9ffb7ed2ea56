import { PLACEHOLDER } from './template.js';

const MAX_DEPTH = 32;
const FIELD = /^(?:event|timestamp|data(?:\.[^\s.[\]|()]+)*)$/;
const UNCLOSED = /\{\{\s*(?:event|timestamp|data)\b/;

/** The first mistake in a template, in words that follow "The template". Null if it has none. */
export function templateProblem(value: unknown, depth: number = 0): string | null {
  if (typeof value === 'string') return stringProblem(value);
  if (typeof value !== 'object' || value === null) return null;
  if (depth === MAX_DEPTH) return `must be nested at most ${MAX_DEPTH} levels deep`;
  for (const [key, item] of Object.entries(value)) {
    if (PLACEHOLDER.test(key)) return `has a placeholder in the key ${key.slice(0, 80)}: only values are filled in`;
    const problem = templateProblem(item, depth + 1);
    if (problem !== null) return problem;
  }
  return null;
}

function stringProblem(text: string): string | null {
  for (const [index, part] of text.split(PLACEHOLDER).entries()) {
    if (index % 2 === 0) {
      if (UNCLOSED.test(part)) return 'has a placeholder that does not end with }}';
    } else if (!FIELD.test(part.trim())) {
      return `has {{${part.slice(0, 80)}}}, which names no field: write {{event}}, {{timestamp}}, or a path such as {{data.job_id}} or {{data.files.0}}`;
    }
  }
  return null;
}
