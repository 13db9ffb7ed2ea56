import ts from 'typescript';

/** Source text by path, such as `libs/audit/src/index.ts`. */
export type Sources = Record<string, string>;

interface Sql {
  /** The lib or app. */
  room: string;
  /** File and line. */
  where: string;
  /** The class, if this is part of a migration. */
  migration: string | null;
  text: string;
}

/** Keywords are written in capitals here, which tells SQL from prose. */
const KEYWORD =
  /\b(SELECT|INSERT|UPDATE|DELETE FROM|FROM|JOIN|WHERE|TRUNCATE|TABLE|INDEX|VIEW|SET LOCAL|AS|IS NOT|IS NULL)\b/;
const CREATED =
  /\b(?:CREATE (?:OR REPLACE |UNLOGGED |MATERIALIZED )?(?:TABLE|VIEW)(?: IF NOT EXISTS)?|RENAME TO) (\w+)/g;

function textOf(node: ts.Node): string | null {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (!ts.isTemplateExpression(node)) return null;
  return [node.head, ...node.templateSpans.map(({ literal }) => literal)].map(({ text }) => text).join(' ? ');
}

/** The tables that a `SealedColumn`, a `Section` or an entity names, from which others build statements. */
function tablesNamedBy(node: ts.Node): string[] {
  if (ts.isCallExpression(node) && node.expression.getText() === 'Entity')
    return node.arguments.flatMap((name) => textOf(name) ?? []);
  if (!ts.isPropertyAssignment(node)) return [];
  const [name, value] = [node.name.getText(), node.initializer];
  if (name === 'table') return [textOf(value) ?? []].flat();
  if (name !== 'tables' || !ts.isObjectLiteralExpression(value)) return [];
  return value.properties.flatMap((property) => property.name?.getText() ?? []);
}

function findSql(path: string, source: string): Sql[] {
  const file = ts.createSourceFile(path, source, ts.ScriptTarget.Latest, true);
  const found: Sql[] = [];
  const visit = (node: ts.Node, migration: string | null): void => {
    const literal = textOf(node) ?? '';
    const texts = KEYWORD.test(literal) ? [literal] : tablesNamedBy(node).map((table) => `TABLE ${table}`);
    for (const text of texts) {
      const where = `${path}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
      found.push({ room: path.split('/')[1]!, where, migration, text: text.replaceAll(/--.*|'[^']*'/g, '') });
    }
    const className = ts.isClassDeclaration(node) ? (node.name?.text ?? '') : '';
    node.forEachChild((child) => visit(child, /\d{13}$/.test(className) ? className : migration));
  };
  visit(file, null);
  return found;
}

/** Every word but those that follow `AS`, which are new names, and those that follow a dot, which are columns. */
function namesIn(text: string): Set<string> {
  return new Set(text.replaceAll(/\bpublic\./g, '').match(/(?<![\w.]|\bAS "?)[a-z_]\w*/g));
}

export interface Report {
  /** For each table, the lib whose migration made it. */
  owners: Map<string, string>;
  offences: string[];
}

/**
 * Released migrations can never change, so they count for who owns a table and break no rule. `moved` gives the present
 * owner of a table that another lib's released migration made.
 */
export function checkTableOwners(
  sources: Sources,
  releasedMigrations: readonly string[],
  moved: Record<string, string> = {},
): Report {
  const statements = Object.entries(sources).flatMap(([path, source]) => findSql(path, source));
  const owners = new Map(
    statements.flatMap(({ migration, room, text }) =>
      migration ? [...text.matchAll(CREATED)].map(([, table]) => [table!, moved[table!] ?? room] as const) : [],
    ),
  );
  const offences: string[] = [];
  for (const { room, where, migration, text } of statements) {
    if (migration && releasedMigrations.includes(migration)) continue;
    for (const name of namesIn(text)) {
      const owner = owners.get(name) ?? room;
      if (owner !== room) offences.push(`${where} names ${name}, a table of ${owner}`);
    }
    if (room === 'scheduler') offences.push(`${where} is SQL in the scheduler`);
    if (room !== 'event-store' && /\bdata\b/.test(text)) offences.push(`${where} reaches into an event's data`);
  }
  return { owners, offences };
}
