import type { IntegerRule } from '#platform/pure';

/** A number is `null` until it is given, and a switch is off. `meaning` is for the API, and `help` for the command line. */
export type SimpleOption = { meaning: string; help: string } & (
  ({ type: 'integer' } & Required<IntegerRule>) | { type: 'boolean'; helpToEnd: string }
);

/**
 * The options of an endpoint that are a number or a switch. The API, the entity, events, `audit verify`, the command
 * line and the import all follow from this, and each one's comment describes it in docs/events.md. A new one also
 * needs its column in a migration.
 */
export const SIMPLE_OPTIONS = {
  /** The most attempts a second. Null means no limit. */
  rate_limit: {
    type: 'integer',
    minimum: 1,
    maximum: 100_000,
    meaning: 'The most requests a second to send it; `null` for no limit.',
    help: 'the most requests a second, or "none"',
  },
  /** Whether it gets its deliveries one at a time, in order. An endpoint begins without. */
  ordered: {
    type: 'boolean',
    meaning: 'Whether it gets its deliveries one at a time, in the order in which they were recorded.',
    help: 'send it one delivery at a time, in the order in which they were recorded',
    helpToEnd: 'send it deliveries side by side again',
  },
} satisfies Record<string, SimpleOption>;

type Declared = typeof SIMPLE_OPTIONS;
export type SimpleValues = {
  [Name in keyof Declared]: Declared[Name]['type'] extends 'integer' ? number | null : boolean;
};

export const EACH_SIMPLE_OPTION = Object.entries(SIMPLE_OPTIONS) as [keyof SimpleValues, SimpleOption][];

/** An object with a value for each of them. */
export function mapSimpleOptions<Values extends Partial<Record<keyof SimpleValues, unknown>>>(
  valueOf: (option: SimpleOption, name: keyof SimpleValues) => unknown,
): Values {
  return Object.fromEntries(EACH_SIMPLE_OPTION.map(([name, option]) => [name, valueOf(option, name)])) as Values;
}
