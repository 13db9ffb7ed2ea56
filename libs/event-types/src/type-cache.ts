import { Injectable } from '@nestjs/common';
import { Database, type Session } from '#platform';
import type { MessageTypes } from './catalogue.js';
import { READ_REVISION, readCatalogue } from './type-rows.js';

/** The catalogue as this process last read it. No revision is given out twice, so it needs no word of a restore. */
@Injectable()
export class TypeCache {
  private known: MessageTypes | null = null;
  private first: Promise<MessageTypes> | null = null;

  constructor(private readonly database: Database) {}

  /** It may be out of date. Whoever acts on it must check its revision, as `assumeRevision` does. */
  assumed(): MessageTypes | Promise<MessageTypes> {
    return this.known ?? (this.first ??= this.current().finally(() => (this.first = null)));
  }

  /** With every change that was committed before this call. */
  async current(session?: Session): Promise<MessageTypes> {
    const [row] = await (session
      ? session.query<{ revision: string }>(READ_REVISION)
      : this.database.run<{ revision: string }>(READ_REVISION));
    if (this.known && this.known.catalogue.revision === row?.revision) return this.known;
    const catalogue = await (session ? readCatalogue(session) : this.database.transaction(readCatalogue));
    return (this.known = await catalogue.withChecks());
  }
}
