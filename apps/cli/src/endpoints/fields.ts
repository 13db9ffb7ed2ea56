import { Option, type Command } from 'commander';
import type { EndpointChanges } from '#client/rest';
import { eventType, integer } from '../arguments.js';
import { UsageFailure } from '../failure.js';
import { shapingOf, withShaping, type ShapingOptions } from './shaping.js';

export interface FieldOptions extends ShapingOptions {
  events?: string[] | 'all';
  description?: string;
  rateLimit?: number | 'none';
  header?: string[];
  headers?: boolean;
  ordered?: boolean;
  enable?: true;
  disable?: true;
}

/** The options that `create` and `update` share. */
export function withFields(command: Command): Command {
  return withShaping(command)
    .option(
      '--events <types>',
      'the event types that it wants, with commas between, or "all" for the standard ones',
      eventTypes,
    )
    .option('--description <text>', 'a note on what it is for')
    .option('--rate-limit <count>', 'the most requests a second, or "none"', (text) =>
      text === 'none' ? text : integer(1)(text),
    )
    .option(
      '-H, --header <line>',
      'an extra request header, as "Name: value"; repeat it for each, as they replace those saved',
      (line, earlier: string[] = []) => [...earlier, line],
    )
    .option('--ordered', 'send it one delivery at a time, in the order in which they were recorded')
    .addOption(new Option('--disable', 'route nothing to it, and cancel what is due').conflicts('enable'));
}

export function changesOf(options: FieldOptions): EndpointChanges {
  const { events, description, rateLimit, header, headers, ordered, enable, disable } = options;
  return {
    event_types: events === 'all' ? null : events,
    description: description === '' ? null : description,
    rate_limit: rateLimit === 'none' ? null : rateLimit,
    headers: headers === false ? null : header && Object.fromEntries(header.map(splitHeader)),
    ordered,
    ...shapingOf(options),
    enabled: disable ? false : enable,
  };
}

function eventTypes(text: string): string[] | 'all' {
  return text === 'all' ? text : text.split(',').map(eventType);
}

/** Not a commander parser, whose errors quote the value: a header often holds a token. */
function splitHeader(line: string): [string, string] {
  const colon = line.indexOf(':');
  if (colon < 1) throw new UsageFailure('--header must be a name, a colon and a value, such as "X-Token: abc".');
  return [line.slice(0, colon).trim(), line.slice(colon + 1).trim()];
}
