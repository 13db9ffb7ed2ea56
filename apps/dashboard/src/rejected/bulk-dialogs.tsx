import type { Client, RedriveCounts, RejectedMessageSelection } from '#client/rest';
import type { ReactNode } from 'react';
import { describePeriod, resolvePeriod, type ChosenPeriod } from '../navigation/period.js';
import { useRead } from '../session/requests.js';
import { useWrite } from '../session/use-write.js';
import { formatCount, plural } from '../text/format.js';
import { BulkDialog } from '../ui/bulk-dialog.js';
import { useShowOutcome } from '../ui/outcome-dialog.js';
import { Facts } from '../ui/page.js';
import { useToast } from '../ui/toast.js';

interface BulkProps {
  chosen: Pick<RejectedMessageSelection, 'account_id' | 'job_id' | 'batch_id' | 'topic'>;
  period: ChosenPeriod;
  onClose: () => void;
}

/** Ends the selection at its newest record, so that one which is rejected after the count is not acted on unseen. */
async function selectOpen(client: Client, { chosen, period }: BulkProps): Promise<RejectedMessageSelection> {
  const selection = { ...chosen, ...resolvePeriod(period) };
  const [newest] = (await client.listRejectedMessages({ ...selection, status: 'open', raw: false, limit: 1 })).data;
  return newest ? { ...selection, until: new Date(Date.parse(newest.created_at) + 1).toISOString() } : selection;
}

function Selection({ chosen, period }: BulkProps): ReactNode {
  return (
    <Facts
      of={{
        Received: describePeriod(period),
        Topic: chosen.topic ?? 'Any',
        Account: chosen.account_id ?? 'Any',
        Job: chosen.job_id,
        Batch: chosen.batch_id,
      }}
    />
  );
}

function Outcomes({ outcomes }: RedriveCounts): ReactNode {
  const shown = (count: number): ReactNode => count > 0 && formatCount(count);
  return (
    <Facts
      of={{
        'Taken in and sent': shown(outcomes.accepted),
        'Taken in, nowhere to go': shown(outcomes.skipped),
        'Published again already': shown(outcomes.duplicate),
        'Still invalid, left open': shown(outcomes.rejected),
        'Incomplete, left open': shown(outcomes.incomplete),
      }}
    />
  );
}

const takenIn = ({ accepted, skipped, duplicate }: RedriveCounts['outcomes']): number => accepted + skipped + duplicate;

export function RedriveAllDialog(props: BulkProps): ReactNode {
  const showOutcome = useShowOutcome();
  const preview = useRead(
    ['redrive-count', props.chosen, props.period],
    async (client) => {
      const selection = await selectOpen(client, props);
      const dryRun = await client.redriveRejectedMessages({ ...selection, dry_run: true });
      return { selection, dryRun, count: takenIn(dryRun.outcomes) };
    },
    { once: true },
  );
  const write = useWrite(
    (client, selection: RejectedMessageSelection) => client.redriveRejectedMessages(selection),
    (result) => {
      props.onClose();
      showOutcome({
        title: `Redrove ${formatCount(takenIn(result.outcomes))} of ${plural(result.count, 'record')}`,
        body: <Outcomes {...result} />,
      });
    },
  );
  const matched = preview.data?.dryRun.count ?? 0;

  function describe(count: number): string {
    if (matched === 0) return 'No open record matches';
    if (count === 0) return `${plural(matched, 'record matches', 'records match')}, and none is valid as it is`;
    return `${formatCount(count)} of ${plural(matched, 'record')} will be taken in`;
  }

  return (
    <BulkDialog
      title="Redrive all that match?"
      preview={preview}
      describe={describe}
      submit="Redrive all"
      write={write}
      onSubmit={() => preview.data && write.mutate(preview.data.selection)}
      onClose={props.onClose}
    >
      {preview.data && matched > 0 && <Outcomes {...preview.data.dryRun} />}
      <p>Each open record that matches, on any page, is taken in again as it is. To correct one, open it.</p>
      <Selection {...props} />
    </BulkDialog>
  );
}

export function DismissAllDialog(props: BulkProps): ReactNode {
  const toast = useToast();
  const preview = useRead(
    ['dismiss-count', props.chosen, props.period],
    async (client) => {
      const selection = await selectOpen(client, props);
      return { selection, ...(await client.dismissRejectedMessages({ ...selection, dry_run: true })) };
    },
    { once: true },
  );
  const write = useWrite(
    (client, selection: RejectedMessageSelection) => client.dismissRejectedMessages(selection),
    ({ count }) => {
      toast(`Dismissed ${plural(count, 'record')}.`);
      props.onClose();
    },
  );
  return (
    <BulkDialog
      title="Dismiss all that match?"
      preview={preview}
      describe={(count) => (count === 0 ? 'No open record matches' : `${plural(count, 'record')} will be dismissed`)}
      submit="Dismiss all"
      danger
      write={write}
      onSubmit={() => preview.data && write.mutate(preview.data.selection)}
      onClose={props.onClose}
    >
      <p>Each open record that matches, on any page, is closed. Nothing is sent, and it cannot be redriven later.</p>
      <Selection {...props} />
    </BulkDialog>
  );
}
