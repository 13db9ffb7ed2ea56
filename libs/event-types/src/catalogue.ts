import type { FieldError } from '#platform/pure';
import { FIRST_TYPES, firstVersionOf } from './built-in.js';
import type { Definition, EventType, JsonObject } from './event-type.js';
import { loadCompiler, type Check } from './schemas/compile.js';

export interface SavedType extends Definition {
  name: string;
  /** How often it has been saved. */
  saves: number;
}

export function asEventType({ saves, ...saved }: SavedType): EventType {
  const built_in = firstVersionOf(saved.name) !== undefined;
  return { ...saved, version: saves + Number(built_in), built_in, publishable: true };
}

/** All event types at one moment: the built-in ones first, then the others by name. */
export class Catalogue {
  readonly all: readonly EventType[];
  /** The names that a producer may publish. */
  readonly publishable: readonly string[];
  private readonly byName: Map<string, EventType>;

  constructor(
    saved: readonly SavedType[] = [],
    /** Differs after any change. */
    readonly revision = '0',
  ) {
    const sorted = saved.toSorted((a, b) => (a.name < b.name ? -1 : 1)).map(asEventType);
    this.byName = new Map([...FIRST_TYPES, ...sorted].map((type) => [type.name, type]));
    this.all = [...this.byName.values()];
    this.publishable = this.all.flatMap(({ name, publishable }) => (publishable ? name : []));
  }

  get(name: string): EventType | undefined {
    return this.byName.get(name);
  }

  canPublish(name: unknown): name is string {
    return typeof name === 'string' && this.byName.get(name)?.publishable === true;
  }

  /** Loads the validator. Each schema is compiled when its first message arrives. */
  async withChecks(): Promise<MessageTypes> {
    const compile = await loadCompiler(this.all.map(({ schema }) => schema));
    const checks = new Map<string, Check>();
    const misfits = (name: string, data: JsonObject): readonly FieldError[] => {
      let check = checks.get(name);
      if (!check) checks.set(name, (check = compile(this.get(name)?.schema ?? {})));
      return check(data);
    };
    return { catalogue: this, misfits };
  }
}

/** What reading a message needs to know. */
export interface MessageTypes {
  catalogue: Catalogue;
  /** Where `data` does not fit its type's schema. They quote the schema, and nothing of `data`. */
  misfits(name: string, data: JsonObject): readonly FieldError[];
}

/** Tells a misfit from a message's other warnings. */
export function isMisfit({ field }: FieldError): boolean {
  return /^data($|[.[])/.test(field);
}
