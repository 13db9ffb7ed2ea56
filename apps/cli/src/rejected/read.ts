import { paginate, type RejectedMessage } from '#client/rest';
import { connect } from '../connection.js';
import { Failure } from '../failure.js';
import { pageSize, printList, type Layout, type ListOptions } from '../listing.js';
import type { SharedOptions } from '../options.js';
import { facts, shortTime } from '../table.js';
import { note, print, printable, printableJson } from '../terminal.js';
import { filterOf, type FilterOptions } from './selection.js';

const LAYOUT: Layout<RejectedMessage> = {
  headings: ['ID', 'SET ASIDE', 'STATUS', 'TOPIC', 'ACCOUNT', 'JOB OR BATCH', 'REASON'],
  row: (record) => [
    record.id,
    shortTime(record.created_at),
    record.status,
    record.topic,
    record.account_id,
    record.job_id ?? record.batch_id,
    record.reason,
  ],
  none: 'No rejected record matches.',
};

const KEPT: Record<RejectedMessage['kept'], string> = {
  whole: 'kept whole; --raw prints it, and --message its message',
  cut_short: 'cut short, so a redrive needs --message; --raw prints its beginning',
  erased: 'erased, so a redrive needs --message',
};

export async function listRejected(
  options: FilterOptions & ListOptions & { status?: RejectedMessage['status'] },
): Promise<void> {
  const client = connect(options);
  const query = { ...filterOf(options), status: options.status, raw: false, limit: pageSize(options) };
  const records = paginate((cursor) => client.listRejectedMessages({ ...query, cursor }));
  await printList(records, LAYOUT, options);
}

export async function showRejected(id: string, options: SharedOptions & { raw?: true; message?: true }): Promise<void> {
  const raw = options.raw ?? options.message ?? false;
  const record = await connect(options).getRejectedMessage(id, { raw });
  if (raw && record.raw === undefined) throw new Failure("Only an admin key may read a record's bytes.");
  if (options.json) await print(printableJson(record, 2));
  else if (raw) printValue(record, options.message ?? false);
  else await print(describeRecord(record));
}

/** A file or pipe gets the exact bytes, to be corrected and redriven. A terminal gets them as text. */
function printValue({ raw, message_text, kept }: RejectedMessage, asMessage: boolean): void {
  if (typeof raw !== 'string') throw new Failure("The record's value has been erased.");
  if (asMessage && message_text === null) throw new Failure('The record is Avro or Protobuf. --raw prints its bytes.');
  const bytes = asMessage ? Buffer.from(message_text ?? '') : Buffer.from(raw, 'base64');
  process.stdout.write(process.stdout.isTTY ? `${bytes.toString().split('\n').map(printable).join('\n')}\n` : bytes);
  if (kept === 'cut_short') note('This is only the beginning: the rest of the record was not kept.');
}

function describeRecord(record: RejectedMessage): string {
  return facts([
    ['Record', record.id],
    ['Status', record.status],
    ['Reason', record.reason],
    ['Message', record.message_id],
    ['From', `${record.topic}, partition ${record.partition}, offset ${record.offset}`],
    ['Account', record.account_id],
    ['Job', record.job_id],
    ['Batch', record.batch_id],
    ['Produced', shortTime(record.timestamp)],
    ['Set aside', shortTime(record.created_at)],
    ['Value', KEPT[record.kept]],
  ]);
}
