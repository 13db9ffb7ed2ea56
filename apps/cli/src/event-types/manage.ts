import { writeFile } from 'node:fs/promises';
import { ApiError, type EventTypeDefinition } from '#client/rest';
import { connect, type ConnectionOptions } from '../connection.js';
import { Failure, systemCause } from '../failure.js';
import { printResult, type DryRunOptions, type SharedOptions } from '../options.js';
import { table } from '../table.js';
import { counted, note, print, printable, printableJson } from '../terminal.js';
import { publishableOf, readCatalogueFile } from './catalogue-file.js';

export async function listEventTypes(options: SharedOptions): Promise<void> {
  const types = await connect(options).listEventTypes();
  if (options.json) return print(types.map((type) => printableJson(type)).join('\n'));
  const rows = types.map(({ name, version, schema, enforce, deprecated, description }) => [
    name,
    version,
    schema && (enforce ? 'enforced' : 'checked'),
    deprecated ? `Deprecated. ${description}` : description,
  ]);
  await print(table(['TYPE', 'VERSION', 'SCHEMA', 'DESCRIPTION'], rows));
}

export async function pullEventTypes(file: string | undefined, options: ConnectionOptions): Promise<void> {
  const types = publishableOf(await connect(options).listEventTypes());
  if (file === undefined || file === '-') return print(printableJson(types, 2));
  await writeFile(file, `${printableJson(types, 2)}\n`).catch((error: unknown) => {
    throw new Failure(`Cannot write ${file}: ${systemCause(error)}.`);
  });
  note(printable(`Wrote ${counted(types.length, 'event type')} to ${file}.`));
}

export async function pushEventTypes(
  file: string,
  options: SharedOptions & DryRunOptions & { breaking?: true },
): Promise<void> {
  const client = connect(options);
  const types = await readCatalogueFile(file);
  const before = new Map((await client.listEventTypes()).map(({ name, version }) => [name, version]));
  const put = ({ name, ...definition }: (typeof types)[number], dry_run: boolean): Promise<EventTypeDefinition> =>
    client.putEventType(name, { ...definition, breaking: options.breaking, dry_run });

  const versions = new Map<string, number>();
  let refusals = 0;
  for (const type of types) {
    try {
      versions.set(type.name, (await put(type, true)).version);
    } catch (error) {
      if (!(error instanceof ApiError && [400, 409].includes(error.status))) throw error;
      refusals++;
      note(printable(`${type.name}: ${error.message.replace('say "breaking": true', 'pass --breaking')}`));
    }
  }
  if (refusals > 0) throw new Failure(`${counted(refusals, 'type')} cannot be saved, so nothing was changed.`);

  for (const type of types) {
    const { name } = type;
    const change = !before.has(name) ? 'added' : before.get(name) === versions.get(name) ? 'unchanged' : 'changed';
    const version = options.dryRun || change === 'unchanged' ? versions.get(name) : (await put(type, false)).version;
    const done = options.dryRun && change !== 'unchanged' ? `would be ${change}` : change;
    await printResult(options, { name, change, version }, `${name}: ${done}, version ${version}`);
  }
}
