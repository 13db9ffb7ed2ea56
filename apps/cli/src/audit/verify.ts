import type { DatabaseReport } from '#audit';
import {
  type Checkpoint,
  cosignatureOf,
  type ExportReport,
  type Findings,
  originOf,
  signerOf,
  subjectOf,
  toBase64,
  type Trust,
  verifyExport,
  type WitnessKey,
} from '#audit/pure';
import { describeRollback } from '#event-store/pure';
import { UsageFailure } from '../failure.js';
import { Progress } from '../progress.js';
import { counted, print, printable } from '../terminal.js';
import { withDatabase } from '../with-database.js';
import { exportFile, readKeptCheckpoint, readStatements } from './files.js';

export interface VerifyOptions {
  publicKey?: Buffer[];
  witness?: WitnessKey[];
  checkpoint?: string;
  sinceCheckpoint?: string;
  complete?: true;
  statement?: string;
}

export async function verify(paths: string[], options: VerifyOptions): Promise<void> {
  if (paths.length > 0 && !options.publicKey) {
    throw new UsageFailure(
      'Give --public-key, with the key that you got from the operator. The one in the file proves nothing.',
    );
  }
  if (paths.length === 0 && options.statement !== undefined)
    throw new UsageFailure('--statement needs a whole export to test it against.');
  const keptFile = options.checkpoint ?? options.sinceCheckpoint;
  const kept = keptFile === undefined ? null : await readKeptCheckpoint(keptFile);
  const publicKeys = options.publicKey ?? [];
  const statements = options.statement === undefined ? [] : await readStatements(options.statement, publicKeys);
  const trust: Trust = { publicKeys, kept, witnesses: options.witness, statements };
  const progress = new Progress();
  const lines = await (
    paths.length > 0
      ? verifyFiles(paths, trust, options.complete ?? false, progress)
      : verifyDatabase(trust, options.sinceCheckpoint !== undefined, progress)
  ).finally(() => progress.clear());
  await print(lines.join('\n'));
}

async function verifyFiles(
  paths: string[],
  trust: Trust,
  mustBeComplete: boolean,
  progress: Progress,
): Promise<string[]> {
  const report = await verifyExport(paths.map(exportFile), trust, (events) =>
    progress.update(`Checked ${counted(events, 'event')}`),
  );
  const { checkpoint, findings } = report;
  if (checkpoint && mustBeComplete && findings.count === 0 && !isComplete(report, checkpoint, trust)) {
    findings.add('It is genuine, but has no statement to prove that it is complete. Export it again.');
  }
  if (findings.count > 0 || !checkpoint) return failed({ 'The export': findings });
  return [
    ...coverage(report, checkpoint, trust),
    ...(trust.statements ?? []).map(
      (one) => `The statement for ${subjectOf(one)} is true of events ${one.after + 1} to ${one.size}.`,
    ),
    ...vouching(checkpoint, trust),
    ...witnessing(checkpoint, trust),
  ];
}

/** A file with no event and no statement may be an account's export from which everything was cut. */
function isComplete({ gapless, events, stated }: ExportReport, { size }: Checkpoint, { kept }: Trust): boolean {
  return stated !== null || size === 0 || (events === 0 && size === kept?.size) || (gapless && events > 0);
}

function coverage(
  { events, firstPosition, gapless, stated }: ExportReport,
  { size }: Checkpoint,
  { kept }: Trust,
): string[] {
  const notBefore = (first: number): string[] =>
    first > 1 ? [`Events 1 to ${first - 1} are not in this export, and were not checked.`] : [];
  if (stated) {
    return [
      `OK: genuine and complete: the account ${stated.accountId} has ${counted(events, 'event')} after event ${stated.after} and up to event ${size}.`,
      "That none was left out is the signer's statement. A whole export can test it, with --statement.",
      ...notBefore(stated.after + 1),
    ];
  }
  if (!gapless) {
    return [
      `OK: genuine, not proved complete: each of these ${counted(events, 'event')} is in its place in a history of ${counted(size, 'event')}.`,
      'This is a selection with no statement, so events may have been left out.',
    ];
  }
  if (size === 0) return ['OK: history is empty.'];
  if (firstPosition === null && size === kept?.size)
    return ['OK: genuine and complete: nothing is new since the kept checkpoint.'];
  if (firstPosition === null) {
    return [
      'OK: genuine, not proved complete: this export holds no new event, only a checkpoint.',
      ...notBefore(size + 1),
    ];
  }
  return [
    `OK: ${counted(events, 'event')}, from ${firstPosition} to ${size}, with none changed, missing, added or moved.`,
    ...notBefore(firstPosition),
  ];
}

function vouching(checkpoint: Checkpoint, { publicKeys, kept }: Trust): string[] {
  const signer = signerOf(checkpoint, publicKeys);
  return [
    `Checkpoint: size ${checkpoint.size}, root ${checkpoint.root}.`,
    signer
      ? `Signed by ${toBase64(signer)}.`
      : 'Not proved: no signature was checked, so someone could have replaced events and tree together. Give --public-key.',
    kept
      ? `History only grew since the kept checkpoint of size ${kept.size}.`
      : 'Not checked: a rollback to an older, genuine state. Keep this checkpoint, and give it next time with --checkpoint.',
  ];
}

function witnessing(checkpoint: Checkpoint, { witnesses = [] }: Trust): string[] {
  return witnesses.map((key) => {
    const time = cosignatureOf(checkpoint.note, key)?.time.toISOString();
    return printable(
      `Cosigned by ${key.name} at ${time}: the log ${originOf(checkpoint)}, up to event ${checkpoint.size}.`,
    );
  });
}

async function verifyDatabase(trust: Trust, onlyNew: boolean, progress: Progress): Promise<string[]> {
  const { VerifyDatabase } = await import('#audit');
  const report = await withDatabase(({ queries }) =>
    queries.execute(
      new VerifyDatabase(
        trust,
        (step, events) => progress.update(`Checking ${step}: ${counted(events, 'event')}`),
        onlyNew,
      ),
    ),
  );
  const { history, values, settings, readModel } = report;
  if (history.count + values.count + settings.count + readModel.count === 0) {
    return [
      ...databaseCoverage(report),
      ...report.rollbacks.map(describeRollback),
      ...vouching(report.checkpoint, { ...trust, publicKeys: report.publicKeys }),
      ...(report.witnessed ? witnessing(report.witnessed, trust) : []),
    ];
  }
  const advice =
    history.count > 0
      ? [
          `Restore the events${report.archivedUpTo > 0 ? ' or segments' : ''} from a backup that verifies. Keep a copy of this database as evidence.`,
        ]
      : readModel.count > 0
        ? ['The events are intact, so `pdfrelay-webhooks rebuild` puts the read model right.']
        : [];
  if (history.count === 0 && settings.count > 0) {
    advice.push('`rebuild` leaves accounts, endpoints and keys alone. Restore those rows from a backup that verifies.');
  }
  const parts = { History: history, 'Stored payloads': values, 'Accounts, endpoints and keys': settings };
  return [...failed({ ...parts, 'The read model': readModel }), ...advice, ...report.rollbacks.map(describeRollback)];
}

function databaseCoverage(report: DatabaseReport): string[] {
  const newer = report.lastPosition - report.checkpoint.size;
  const { checkedAfter, archivedUpTo } = report;
  return [
    `OK: ${counted(report.checkpoint.size - checkedAfter, 'event')} as the checkpoint has them, with none changed, missing, added or moved.`,
    ...(archivedUpTo > checkedAfter
      ? [`Events ${checkedAfter + 1} to ${archivedUpTo} were read from the archive.`]
      : []),
    ...(newer > 0 ? [`Not covered: ${counted(newer, 'event')} newer than the checkpoint.`] : []),
    `Payloads, responses and URLs: ${report.valuesMatched.toLocaleString('en')} match their digests, ${report.valuesErased.toLocaleString('en')} erased on record.`,
    'Accounts, endpoints and keys are as their events say, as far as events can tell.',
    ...(report.sealedValuesChecked
      ? []
      : [
          'Not checked, for want of ENCRYPTION_KEY: per-request URLs and rejected records.',
          "Nor were endpoints' URLs, headers and credentials, or accounts' key pairs.",
        ]),
    checkedAfter === 0
      ? 'Deliveries, queue, messages, batches and statistics are what a fresh fold of the events gives.'
      : `New deliveries and messages are what their events give. Not checked again: events 1 to ${checkedAfter}, their rows, and statistics.`,
  ];
}

function failed(parts: Record<string, Findings>): string[] {
  process.exitCode = 1;
  return Object.entries(parts).flatMap(([part, findings]) =>
    findings.count === 0 ? [] : [`FAILED. ${part}: ${counted(findings.count, 'finding')}.`, ...listed(findings)],
  );
}

export function listed({ listed, count }: Findings): string[] {
  const more = count > listed.length ? [`… and ${(count - listed.length).toLocaleString('en')} more.`] : [];
  return [...listed, ...more].map((line) => `  ${printable(line)}`);
}
