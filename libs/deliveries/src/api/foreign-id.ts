import type { TextOptions } from '#platform';

/** A job's or batch's id, as a producer chose it. */
export const FOREIGN_ID: TextOptions = { minLength: 1, maxLength: 256 };
