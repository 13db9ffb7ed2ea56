import type { PreviewRequest } from '#client/rest';
import { useState, type ReactNode } from 'react';
import { useRead } from '../session/requests.js';
import { plural } from '../text/format.js';
import { Json } from '../ui/code.js';
import { fieldError } from '../ui/field-errors.js';
import { Select } from '../ui/fields.js';
import { useSettled } from '../ui/use-settled.js';
import type { Shaping } from './use-shaping.js';

interface PreviewProps {
  account: string;
  events: string[];
  shaping: Shaping;
}

/** What the endpoint would get, as one types. A plain webhook has none, and asks the server nothing. */
export function Preview({ account, events, shaping: { values, problems } }: PreviewProps): ReactNode {
  const { filter, type, template } = values;
  const problem = problems.filter ?? problems.template;
  if (events.length === 0 || (!problem && filter === null && type === 'webhook' && template === null)) return null;
  return (
    <section className="preview inset stack tight" aria-label="Preview">
      <h3>Preview</h3>
      {problem ? (
        <p className="muted small">{problem}</p>
      ) : (
        <Results account={account} request={JSON.stringify({ event_types: events, filter, type, template })} />
      )}
    </section>
  );
}

function Results({ account, request }: { account: string; request: string }): ReactNode {
  const asked = useSettled(request);
  const { data: preview, error } = useRead(
    ['preview', account, asked],
    (client) => client.previewEndpoint(account, JSON.parse(asked) as PreviewRequest),
    { once: true, keepLast: true },
  );
  const [chosen, setChosen] = useState<string>();

  if (error) {
    const [filter, template] = [fieldError(error, 'filter'), fieldError(error, 'template')];
    return (
      <p className="field-error" role="status">
        {filter ? `Filter: ${filter}` : template ? `Template: ${template}` : error.message}
      </p>
    );
  }
  if (!preview) return <p className="muted small">Working…</p>;
  const rows = preview.data.map((row) => ({ ...row, value: row.message_id ?? row.event }));
  const shown = rows.find(({ value }) => value === chosen) ?? rows.find(({ passes }) => passes) ?? rows[0];
  const total =
    preview.source === 'messages' ? `your last ${plural(rows.length, 'message')}` : plural(rows.length, 'example');
  const options = rows.map(({ value, event, job_id, passes, error }) => ({
    value,
    label: [error ? 'Fails' : passes ? 'Sent' : 'Not sent', event, job_id].filter(Boolean).join(' · '),
  }));
  return (
    <>
      <p className="small" role="status">
        Of {total}, {rows.filter(({ passes }) => passes).length} would be sent.
      </p>
      {shown && <Select label="Message to preview" options={options} value={shown.value} onChange={setChosen} />}
      {shown?.error && <p className="field-error">{shown.error}</p>}
      {shown?.passes === false && <p className="muted small">This one does not pass the filter.</p>}
      {shown?.passes && !shown.error && <Json value={shown.body} what="Body that would be sent" />}
    </>
  );
}
