import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { Api, type Reply, type RequestOptions } from '../harness/index.js';

export interface Operation {
  method: string;
  /** As the document has it, with `{account_id}`. */
  path: string;
  /** Matches the paths that lead to it. */
  pattern: RegExp;
  spec: any;
}

/** Makes a field that the document does not mention an error, where a schema does not say that it takes any. */
function closed(node: any): any {
  if (Array.isArray(node)) return node.map(closed);
  if (typeof node !== 'object' || node === null) return node;
  const copy = Object.fromEntries(Object.entries(node).map(([key, value]) => [key, closed(value)]));
  return node.type === 'object' && node.properties ? { additionalProperties: false, ...copy } : copy;
}

function validatorOf(document: object): Ajv2020 {
  const ajv = new Ajv2020({ strict: false, allErrors: true });
  addFormats(ajv);
  return ajv.addSchema(document, 'api');
}

/** By the document's text. Ajv keeps what it has compiled, which then serves every file that a worker runs. */
const validators = new Map<string, { strict: Ajv2020; asWritten: Ajv2020 }>();

function validatorsOf(document: object): { strict: Ajv2020; asWritten: Ajv2020 } {
  const text = JSON.stringify(document);
  const both = validators.get(text) ?? { strict: validatorOf(closed(document)), asWritten: validatorOf(document) };
  validators.set(text, both);
  return both;
}

/** A client that throws when a response is not one that the server's OpenAPI document describes. */
export class DocumentedApi extends Api {
  readonly operations: Operation[];
  private readonly strict: Ajv2020;
  private readonly asWritten: Ajv2020;

  static async connect(url: string): Promise<DocumentedApi> {
    return new DocumentedApi(url, (await new Api(url).get('/openapi.json', { key: null })).body);
  }

  private constructor(
    url: string,
    readonly document: any,
  ) {
    super(url);
    ({ strict: this.strict, asWritten: this.asWritten } = validatorsOf(document));
    this.operations = Object.entries<object>(document.paths).flatMap(([path, item]) =>
      Object.entries(item).map(([method, spec]) => ({
        method: method.toUpperCase(),
        path,
        pattern: new RegExp(`^${path.replaceAll(/\{\w+\}/g, '[^/]+')}/?$`),
        spec,
      })),
    );
  }

  override async request(method: string, path: string, body?: unknown, options?: RequestOptions): Promise<Reply> {
    const reply = await super.request(method, path, body, options);
    const fault = this.findFault(method, path, reply);
    if (fault) throw new Error(`${method} ${path} answered ${reply.status} ${JSON.stringify(reply.body)}: ${fault}`);
    return reply;
  }

  /** Why a value does not fit a named schema, or null if it does. */
  misfit(schema: string, value: unknown): string | null {
    return misfit(this.asWritten, `/components/schemas/${schema}`, value);
  }

  /** Whether the document accepts this value as the operation's body, or as its parameter with this name. */
  accepts({ method, path, spec }: Operation, input: string, value: unknown): boolean {
    const index = spec.parameters.findIndex(({ name }: any) => name === input);
    const keys = input === 'body' ? ['requestBody', 'content', 'application/json'] : ['parameters', index];
    return misfit(this.asWritten, pointer('paths', path, method.toLowerCase(), ...keys, 'schema'), value) === null;
  }

  /** The object that a `$ref` points to, or the node itself. */
  resolve(node: any): any {
    const keys: string[] | undefined = node?.$ref?.split('/').slice(1);
    return keys ? keys.reduce((parent, key) => parent[key], this.document) : node;
  }

  private findFault(method: string, url: string, { status, headers, body }: Reply): string | null {
    const path = new URL(url, this.url).pathname;
    const operation = this.operations.find((each) => each.method === method && each.pattern.test(path));
    if (!operation) return status >= 400 ? misfit(this.strict, '/components/schemas/Problem', body) : 'unknown route';

    const response = operation.spec.responses[status];
    if (!response) return 'the status is not documented';
    const { content } = this.resolve(response);
    if (!content) return body === '' ? null : 'no body is documented';
    const [type = ''] = (headers.get('content-type') ?? '').split(';');
    if (!content[type]) return `the type ${type} is not documented`;
    const at = response.$ref?.slice(1) ?? pointer('paths', operation.path, method.toLowerCase(), 'responses', status);
    return misfit(this.strict, at + pointer('content', type, 'schema'), body);
  }
}

function pointer(...keys: (string | number)[]): string {
  return keys.map((key) => `/${encodeURIComponent(String(key).replaceAll('/', '~1'))}`).join('');
}

function misfit(ajv: Ajv2020, at: string, value: unknown): string | null {
  const validate = ajv.getSchema(`api#${at}`);
  if (!validate) return `there is no schema at ${at}`;
  return validate(value) ? null : JSON.stringify(validate.errors);
}
