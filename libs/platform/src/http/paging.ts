import type { Type } from '@nestjs/common';
import { invalidField } from '../errors.js';
import { toUuid, type IdPrefix } from '../ids.js';
import { IntegerField, NestedField, TextField, TimeField } from './fields.js';

const DEFAULT_LIMIT = 50;
const HIGHEST_UUID = 'f'.repeat(32);

export class LimitParams {
  @IntegerField('The most items to return.', { optional: true, minimum: 1, maximum: 1000, default: DEFAULT_LIMIT })
  limit: number = DEFAULT_LIMIT;
}

export class PageParams extends LimitParams {
  @TextField('The `next_cursor` of the page before.', { optional: true, minLength: 1, maxLength: 512 })
  cursor?: string;
}

export class PeriodParams {
  @TimeField('Created at or after this time. A date alone means midnight UTC.', { optional: true })
  since?: Date;

  @TimeField('Created before this time.', { optional: true })
  until?: Date;
}

export interface Page<T> {
  data: T[];
  next_cursor: string | null;
}

/** The base of a list's response class: `class EndpointPage extends PageOf(Endpoint) {}`. */
export function PageOf<T>(item: Type<T>): Type<Page<T>> {
  class ItemPage implements Page<T> {
    @NestedField('The items of this page.', [item])
    data!: T[];

    @TextField('Pass it as `cursor` to get the next page; `null` on the last.', { nullable: true })
    next_cursor!: string | null;
  }
  return ItemPage;
}

/** Makes a page from up to `limit + 1` items: the extra one only shows that there are more. */
export function toPage<T>(items: T[], limit: number, cursorOf: (last: T) => string): Page<T> {
  const data = items.slice(0, limit);
  const last = data.at(-1);
  return { data, next_cursor: items.length > limit && last !== undefined ? cursorOf(last) : null };
}

/** Refuses a cursor that this list cannot have given out. */
export function checkCursor(cursor: string, shape: RegExp): string {
  if (shape.test(cursor)) return cursor;
  throw invalidField('cursor', 'must be the next_cursor of a page of this list');
}

/** In a list ordered by id, the cursor is the last id. Every row of the page is below the uuid returned. */
export function cursorUuid(prefix: IdPrefix, cursor: string | undefined): string {
  return cursor === undefined ? HIGHEST_UUID : toUuid(checkCursor(cursor, new RegExp(`^${prefix}_[0-9a-f]{32}$`)));
}

/** For a list that is ordered by id and filtered by time. */
export function checkPaging(prefix: IdPrefix, params: PeriodParams & PageParams): void {
  checkPeriod(params);
  cursorUuid(prefix, params.cursor);
}

/** Refuses a period that ends before it begins, which would otherwise look like one in which nothing happened. */
export function checkPeriod({ since, until }: PeriodParams): void {
  if (since && until && until < since) throw invalidField('until', 'must not be before since');
}
