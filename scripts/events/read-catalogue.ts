import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const CATALOGUE_FILE = fileURLToPath(new URL('../../libs/audit/src/catalogue.ts', import.meta.url));

type JsonType = 'string' | 'number' | 'boolean' | 'null' | 'array' | 'object';

/** The part of JSON Schema that events need. */
export interface Schema {
  description?: string;
  type?: JsonType;
  const?: string | boolean;
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: false;
}

export interface CatalogueEvent {
  type: string;
  meaning: string;
  data: Schema;
}

export interface CatalogueStream {
  /** How the names of these streams begin. */
  prefix: string;
  meaning: string;
  events: CatalogueEvent[];
}

/** No event's type comes from a package, and loading the packages' declarations would take most of the time. */
function loadOwnSources(): ts.Program {
  const options: ts.CompilerOptions = {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    customConditions: ['source'],
    lib: ['lib.es5.d.ts'],
    types: [],
  };
  const host = ts.createCompilerHost(options);
  const cache = ts.createModuleResolutionCache(host.getCurrentDirectory(), (name) => name, options);
  host.resolveModuleNameLiterals = (names, from) =>
    names.map(({ text }) =>
      /^[.#]/.test(text) ? ts.resolveModuleName(text, from, options, host, cache) : { resolvedModule: undefined },
    );
  return ts.createProgram([CATALOGUE_FILE], options, host);
}

function membersOf(type: ts.Type): ts.Type[] {
  return type.isUnion() ? type.types : [type];
}

/** The compiler lists inherited fields last, and the members of a union in the order in which it met them. */
function asDeclared(a: ts.Symbol, b: ts.Symbol): number {
  return (a.declarations?.[0]?.pos ?? 0) - (b.declarations?.[0]?.pos ?? 0);
}

function meaningOf(checker: ts.TypeChecker, symbol: ts.Symbol): string {
  return ts.displayPartsToString(symbol.getDocumentationComment(checker)).replaceAll(/\s+/g, ' ');
}

function objectSchema(checker: ts.TypeChecker, type: ts.Type): Schema {
  const fields = type.getProperties().toSorted(asDeclared);
  const properties = fields.map((field): [string, Schema] => [
    field.name,
    { description: meaningOf(checker, field), ...schemaOf(checker, checker.getTypeOfSymbol(field)) },
  ]);
  const required = fields.filter(({ flags }) => !(flags & ts.SymbolFlags.Optional)).map(({ name }) => name);
  return { type: 'object', properties: Object.fromEntries(properties), required, additionalProperties: false };
}

function unionSchema(checker: ts.TypeChecker, members: readonly ts.Type[]): Schema {
  const schemas = members
    .filter(({ flags }) => !(flags & ts.TypeFlags.Undefined))
    .map((type) => schemaOf(checker, type));
  // The compiler sees a boolean as `true | false`.
  const isBoolean = schemas.some((schema) => schema.const === false);
  const anyOf = schemas.flatMap((schema): Schema | [] => {
    if (!isBoolean || typeof schema.const !== 'boolean') return schema;
    return schema.const ? [] : { type: 'boolean' };
  });
  return anyOf.length === 1 && anyOf[0] ? anyOf[0] : { anyOf };
}

function schemaOf(checker: ts.TypeChecker, type: ts.Type): Schema {
  if (type.isUnion()) return unionSchema(checker, type.types);
  if (type.isStringLiteral()) return { const: type.value };
  if (type.flags & ts.TypeFlags.BooleanLiteral) return { const: checker.typeToString(type) === 'true' };
  if (type.flags & ts.TypeFlags.String) return { type: 'string' };
  if (type.flags & ts.TypeFlags.Number) return { type: 'number' };
  if (type.flags & ts.TypeFlags.Null) return { type: 'null' };
  const item = checker.isArrayType(type) && type.getNumberIndexType();
  if (item) return { type: 'array', items: schemaOf(checker, item) };
  if (type.flags & ts.TypeFlags.Object || type.isIntersection()) return objectSchema(checker, type);
  throw new Error(`An event can hold only JSON, and not ${checker.typeToString(type)}.`);
}

function eventsOf(checker: ts.TypeChecker, stream: ts.Symbol): CatalogueEvent[] {
  const events = membersOf(checker.getTypeOfSymbol(stream)).map((fact) => {
    const [name, data] = [fact.getProperty('type'), fact.getProperty('data')];
    const type = name && checker.getTypeOfSymbol(name);
    if (!name || !data || !type?.isStringLiteral()) {
      throw new Error(`Each event of ${stream.name} needs one literal "type", and "data".`);
    }
    const event = {
      type: type.value,
      meaning: meaningOf(checker, name),
      data: schemaOf(checker, checker.getTypeOfSymbol(data)),
    };
    return { event, name };
  });
  return events.sort((a, b) => asDeclared(a.name, b.name)).map(({ event }) => event);
}

/** `EventCatalogue` as the compiler sees it, with its comments. */
export function readCatalogue(): CatalogueStream[] {
  const program = loadOwnSources();
  const checker = program.getTypeChecker();
  const declaration = program.getSourceFile(CATALOGUE_FILE)?.statements.find(ts.isInterfaceDeclaration);
  if (!declaration) throw new Error(`${CATALOGUE_FILE} declares no interface.`);
  return checker
    .getTypeAtLocation(declaration)
    .getProperties()
    .map((stream) => ({ prefix: stream.name, meaning: meaningOf(checker, stream), events: eventsOf(checker, stream) }));
}
