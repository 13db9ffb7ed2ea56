import type { RedriveCounts, RejectedMessageSelection } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { describePeriod, resolvePeriod, type ChosenPeriod } from '../navigation/period.js';
import { BulkDialog } from '../session/bulk-dialog.js';
import { formatCount, plural } from '../text/format.js';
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

/** `count` is how many were taken in. */
type Redriven = RedriveCounts & { matched: number };

function redrivenOf(result: RedriveCounts): Redriven {
  const { accepted, skipped, duplicate } = result.outcomes;
  return { ...result, matched: result.count, count: accepted + skipped + duplicate };
}

function describeRedrive({ count, matched }: Redriven): string {
  if (matched === 0) return 'No open record matches';
  if (count === 0) return `${plural(matched, 'record matches', 'records match')}, and none is valid as it is`;
  return `${formatCount(count)} of ${plural(matched, 'record')} will be taken in`;
}

export function RedriveAllDialog(props: BulkProps): ReactNode {
  const showOutcome = useShowOutcome();
  const [selection] = useState(() => selectionOf(props));
  return (
    <BulkDialog
      title="Redrive all that match?"
      submit="Redrive all"
      request={[selection]}
      call={async (client, run) => redrivenOf(await client.redriveRejectedMessages({ ...selection, ...run }))}
      describe={describeRedrive}
      details={(counted) => counted.matched > 0 && <Outcomes {...counted} />}
      onDone={(result) =>
        showOutcome({
          title: `Redrove ${formatCount(result.count)} of ${plural(result.matched, 'record')}`,
          body: <Outcomes {...result} />,
        })
      }
      onClose={props.onClose}
    >
      <p>Each open record that matches, on any page, is taken in again as it is. To correct one, open it.</p>
      <Selection {...props} />
    </BulkDialog>
  );
}

export function DismissAllDialog(props: BulkProps): ReactNode {
  const toast = useToast();
  const [selection] = useState(() => selectionOf(props));
  return (
    <BulkDialog
      title="Dismiss all that match?"
      request={[selection]}
      call={(client, run) => client.dismissRejectedMessages({ ...selection, ...run })}
      describe={({ count }) =>
        count === 0 ? 'No open record matches' : `${plural(count, 'record')} will be dismissed`
      }
      submit="Dismiss all"
      danger
      onDone={({ count }) => toast(`Dismissed ${plural(count, 'record')}.`)}
      onClose={props.onClose}
    >
      <p>Each open record that matches, on any page, is closed. Nothing is sent, and it cannot be redriven later.</p>
      <Selection {...props} />
    </BulkDialog>
  );
}
