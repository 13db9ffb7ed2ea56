import { Option, type Command } from 'commander';
import { EACH_SIMPLE_OPTION, mapSimpleOptions, type SimpleValues } from '#accounts/pure';
import type { EndpointChanges } from '#client/rest';
import { eventType, integer } from '../arguments.js';
import { UsageFailure } from '../failure.js';
import { shapingOf, withShaping, type ShapingOptions } from './shaping.js';

export interface FieldOptions extends ShapingOptions {
  events?: string[] | 'all';
  description?: string;
  header?: string[];
  headers?: boolean;
  enable?: true;
  disable?: true;
}

const flagOf = (name: string): string => name.replaceAll('_', '-');

/** The options that `create` and `update` share. */
export function withFields(command: Command): Command {
  for (const [name, { type, help }] of EACH_SIMPLE_OPTION) {
    if (type === 'boolean') command.option(`--${flagOf(name)}`, help);
    else command.option(`--${flagOf(name)} <count>`, help, (text) => (text === 'none' ? text : integer(1)(text)));
  }
  return withShaping(command)
    .option(
      '--events <types>',
      'the event types that it wants, with commas between, or "all" for the standard ones',
      eventTypes,
    )
    .option('--description <text>', 'a note on what it is for')
    .option(
      '-H, --header <line>',
      'an extra request header, as "Name: value"; repeat it for each, as they replace those saved',
      (line, earlier: string[] = []) => [...earlier, line],
    )
    .addOption(new Option('--disable', 'route nothing to it, and cancel what is due').conflicts('enable'));
}

/** For `update`: the opposite of each switch. */
export function withSwitchesOff(command: Command): Command {
  for (const [name, option] of EACH_SIMPLE_OPTION) {
    if (option.type === 'boolean') command.option(`--no-${flagOf(name)}`, option.helpToEnd);
  }
  return command;
}

export function changesOf(options: FieldOptions): EndpointChanges {
  const { events, description, header, headers, enable, disable } = options;
  return {
    event_types: events === 'all' ? null : events,
    description: description === '' ? null : description,
    headers: headers === false ? null : header && Object.fromEntries(header.map(splitHeader)),
    ...mapSimpleOptions<Partial<SimpleValues>>((_option, name) => {
      const given: unknown = Reflect.get(options, new Option(`--${flagOf(name)}`).attributeName());
      return given === 'none' ? null : given;
    }),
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
