const TELLING = ['error', 'error_description', 'parameters', 'status'];

/** The errors of openid-client hold the provider's whole answer, tokens included, so only its words are taken. */
export function describeFailure(failure: unknown): string {
  return wordsOf(failure).filter(Boolean).join(': ');
}

function wordsOf(value: unknown): string[] {
  if (typeof value === 'string' || typeof value === 'number') return [String(value)];
  if (typeof value !== 'object' || value === null) return [];
  if (value instanceof Response) return [`${value.status} from ${value.url}`];
  // The challenges of a WWW-Authenticate header, which is where a wrong client secret is reported.
  if (Array.isArray(value)) return value.flatMap(wordsOf);
  const told = Object.entries(value).flatMap(([name, part]) => (TELLING.includes(name) ? wordsOf(part) : []));
  return value instanceof Error ? [value.message, ...told, ...wordsOf(value.cause)] : told;
}
