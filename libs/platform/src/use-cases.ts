import { Command, Query } from '@nestjs/cqrs';

/**
 * The base of a command that is made from one object, and has its fields:
 * `class RevokeApiKey extends CommandOf<{ id: string; actor: string }>() {}`.
 */
export function CommandOf<Fields extends object, Result = void>(): new (fields: Fields) => Command<Result> & Fields {
  return withFields(Command<Result>);
}

/** The same for a query. */
export function QueryOf<Fields extends object, Result>(): new (fields: Fields) => Query<Result> & Fields {
  return withFields(Query<Result>);
}

function withFields<Base, Fields>(base: new () => Base & object): new (fields: Fields) => Base & Fields {
  return class extends (base as new () => object) {
    constructor(fields: Fields) {
      super();
      Object.assign(this, fields);
    }
  } as new (fields: Fields) => Base & Fields;
}
