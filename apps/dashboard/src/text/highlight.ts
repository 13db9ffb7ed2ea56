export type Syntax = 'json' | 'script' | 'text';

export interface Token {
  text: string;
  kind: string | null;
}

/** Each named group becomes a `token-<name>` class. `script` is just enough for our own snippets. */
const PATTERNS: Record<Exclude<Syntax, 'text'>, RegExp> = {
  json: /(?<key>"(?:[^"\\]|\\.)*"(?=:))|(?<string>"(?:[^"\\]|\\.)*")|(?<literal>true|false|null|-?\d[\d.e+-]*)/g,
  script:
    /(?<comment>(?:\/\/|#) .*)|(?<string>"[^"\n]*"|'[^'\n]*')|(?<!\.)\b(?<keyword>class|const|def|for|from|func|function|if|import|in|new|not|or|package|raise|range|return|throw|var)\b/g,
};

/** Cuts source text into tokens which, joined, are that text again. */
export function highlight(source: string, syntax: Syntax): Token[] {
  if (syntax === 'text') return [{ text: source, kind: null }];
  const tokens: Token[] = [];
  let end = 0;
  for (const match of source.matchAll(PATTERNS[syntax])) {
    const kind = Object.entries(match.groups ?? {}).find(([, text]) => text !== undefined)?.[0] ?? null;
    tokens.push({ text: source.slice(end, match.index), kind: null }, { text: match[0], kind });
    end = match.index + match[0].length;
  }
  return [...tokens, { text: source.slice(end), kind: null }];
}
