import { useState, type ReactNode } from 'react';

interface FoldProps {
  title: string;
  /** How it is set, in a word or two, to be seen while it is closed. */
  state: string;
  /** Opens it when this turns true, because something inside must be seen. Only a click closes it. */
  demanded?: boolean;
  children: ReactNode;
}

/** A part of a form that most people leave alone. */
export function Fold({ title, state, demanded = false, children }: FoldProps): ReactNode {
  const [open, setOpen] = useState(demanded);
  const [wasDemanded, setWasDemanded] = useState(demanded);
  if (demanded !== wasDemanded) {
    setWasDemanded(demanded);
    if (demanded) setOpen(true);
  }
  return (
    <details className="fold" open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <span>{title}</span> <span className="muted small">{state}</span>
      </summary>
      <div className="stack">{children}</div>
    </details>
  );
}
