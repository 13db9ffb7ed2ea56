import type { Count } from '#client/rest';
import type { DryRunOptions } from '../options.js';
import { counted } from '../terminal.js';

/** What a bulk action set going, as the start of a sentence. */
export function queued({ count }: Pick<Count, 'count'>, { dryRun }: DryRunOptions, ...noun: [string, string?]): string {
  return `${dryRun ? 'Would queue' : 'Queued'} ${counted(count, ...noun)}`;
}

/** A sentence to add, or nothing. */
export function pausedNote({ paused = 0 }: Partial<Count>): string {
  return paused === 0 ? '' : ` A pause holds ${paused} of them until it ends.`;
}

/** A sentence to add, or nothing. */
export function filteredNote({ filtered }: Partial<Count>): string {
  return filtered ? ` A filter keeps out ${filtered} more.` : '';
}
