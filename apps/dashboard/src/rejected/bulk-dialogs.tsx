import type { RedriveCounts, RejectedMessageSelection } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { describePeriod, resolvePeriod, type ChosenPeriod } from '../navigation/period.js';
import { useCounted } from '../session/use-counted.js';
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

/** A dialog keeps the result, so that a period such as "the last hour" is the same for its count and its action. */
function selectionOf({ chosen, period }: BulkProps): RejectedMessageSelection {
  return { ...chosen, ...resolvePeriod(period) };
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
  const [selection] = useState(() => selectionOf(props));
  const { preview, write } = useCounted<RedriveCounts & { matched: number }>({
    key: ['redrive', selection],
    async call(client, run) {
      const result = await client.redriveRejectedMessages({ ...selection, ...run });
      return { ...result, matched: result.count, count: takenIn(result.outcomes) };
    },
    onDone(result) {
      props.onClose();
      showOutcome({
        title: `Redrove ${formatCount(result.count)} of ${plural(result.matched, 'record')}`,
        body: <Outcomes {...result} />,
      });
    },
  });
  const matched = preview.data?.matched ?? 0;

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
      onSubmit={() => write.mutate()}
      onClose={props.onClose}
    >
      {preview.data && matched > 0 && <Outcomes {...preview.data} />}
      <p>Each open record that matches, on any page, is taken in again as it is. To correct one, open it.</p>
      <Selection {...props} />
    </BulkDialog>
  );
}

export function DismissAllDialog(props: BulkProps): ReactNode {
  const toast = useToast();
  const [selection] = useState(() => selectionOf(props));
  const { preview, write } = useCounted({
    key: ['dismiss records', selection],
    call: (client, run) => client.dismissRejectedMessages({ ...selection, ...run }),
    onDone({ count }) {
      toast(`Dismissed ${plural(count, 'record')}.`);
      props.onClose();
    },
  });
  return (
    <BulkDialog
      title="Dismiss all that match?"
      preview={preview}
      describe={(count) => (count === 0 ? 'No open record matches' : `${plural(count, 'record')} will be dismissed`)}
      submit="Dismiss all"
      danger
      write={write}
      onSubmit={() => write.mutate()}
      onClose={props.onClose}
    >
      <p>Each open record that matches, on any page, is closed. Nothing is sent, and it cannot be redriven later.</p>
      <Selection {...props} />
    </BulkDialog>
  );
}
