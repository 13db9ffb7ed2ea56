import { describeFieldErrors, type RedriveOutcome, type RejectedMessage } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { ActionDialog } from '../session/action-dialog.js';
import { useWrite, type Write } from '../session/use-write.js';
import { sentence } from '../text/format.js';
import { FormDialog } from '../ui/dialog.js';
import { TextArea } from '../ui/fields.js';
import { useToast } from '../ui/toast.js';
import { Notice } from '../ui/tone.js';
import { correctionProblem, indented } from './record-text.js';

interface RecordDialogProps {
  record: RejectedMessage;
  onClose: () => void;
}

const RESULTS = {
  accepted: 'Redriven. Its webhook is on its way.',
  skipped: 'Redriven, but the message had nowhere to go.',
  duplicate: 'Its message was here already, so nothing more was sent.',
};

/** Takes a correction as text, or undefined for the record as it is. The dialog stays if it is rejected again. */
function useRedrive({ record, onClose }: RecordDialogProps): Write<RedriveOutcome, string | undefined> {
  const toast = useToast();
  return useWrite(
    (client, correction: string | undefined) => client.redriveRejectedMessage(record.id, correction?.trim()),
    ({ status }) => {
      if (status === 'rejected') return;
      toast(RESULTS[status]);
      onClose();
    },
  );
}

function problemsOf(outcome: RedriveOutcome | undefined): string | undefined {
  return outcome?.errors?.map((error) => sentence(describeFieldErrors([error]))).join(' ');
}

export function RedriveDialog(props: RecordDialogProps): ReactNode {
  const write = useRedrive(props);
  const problems = problemsOf(write.data);
  return (
    <FormDialog
      title="Redrive this record as it is?"
      submit="Redrive"
      write={write}
      onSubmit={() => write.mutate(undefined)}
      onClose={props.onClose}
    >
      <p>
        It is checked again, and sent if it is valid now. That helps when the fault was on our side. A record that is
        wrong in itself has to be corrected.
      </p>
      {problems && (
        <Notice tone="bad" role="alert" title="It was rejected again, and stays open">
          {problems}
        </Notice>
      )}
    </FormDialog>
  );
}

/** `record` has been read with its bytes. */
export function CorrectDialog(props: RecordDialogProps): ReactNode {
  const { record, onClose } = props;
  const [text, setText] = useState(() => indented(record.message_text ?? ''));
  const [unreadable, setUnreadable] = useState<string>();
  const write = useRedrive(props);
  const problems = problemsOf(write.data);

  function submit(): void {
    const problem = correctionProblem(text);
    setUnreadable(problem);
    if (problem === undefined) write.mutate(text);
  }

  return (
    <FormDialog title="Correct and redrive" submit="Redrive" wide write={write} onSubmit={submit} onClose={onClose}>
      <Notice tone="plain" title="It was rejected because">
        {sentence(record.reason)}
      </Notice>
      {record.kept !== 'whole' && (
        <Notice tone="warn">
          {record.kept === 'erased' ? 'Its bytes have been erased.' : 'Only its beginning was kept.'} Enter the whole
          message.
        </Notice>
      )}
      {record.kept === 'whole' && record.message_text === null && (
        <Notice tone="warn">It is not text, so it cannot be edited. Enter the message as JSON.</Notice>
      )}
      {text.includes('\uFFFD') && <Notice tone="warn">Bytes that are not UTF-8 show as �. Replace them.</Notice>}
      <TextArea
        label="Message"
        hint="This is what the customer is sent. The record itself stays as it was."
        error={unreadable ?? (problems && `Rejected again. ${problems}`)}
        value={text}
        onChange={setText}
      />
    </FormDialog>
  );
}

export function DismissDialog({ record, onClose }: RecordDialogProps): ReactNode {
  return (
    <ActionDialog
      title="Dismiss this record?"
      submit="Dismiss record"
      danger
      act={(client) => client.dismissRejectedMessage(record.id)}
      done="Record dismissed."
      onClose={onClose}
    >
      <p>Nothing is sent for it, and it cannot be redriven later. Its producer can still publish the message again.</p>
    </ActionDialog>
  );
}
