import { createContext, use, useCallback, useState, type ReactNode } from 'react';
import { Dialog } from './dialog.js';

interface Outcome {
  title: string;
  body: ReactNode;
}

const OutcomeContext = createContext<(outcome: Outcome) => void>(() => undefined);

/** Returns a function that shows an outcome until it is dismissed, even if the page that asked for it has been left. */
export function useShowOutcome(): (outcome: Outcome) => void {
  return use(OutcomeContext);
}

export function OutcomeDialogs({ children }: { children: ReactNode }): ReactNode {
  const [waiting, setWaiting] = useState<Outcome[]>([]);
  const show = useCallback((outcome: Outcome) => setWaiting((earlier) => [...earlier, outcome]), []);
  const [first] = waiting;
  return (
    <OutcomeContext value={show}>
      {children}
      {first && (
        <Dialog key={first.title} title={first.title} onClose={() => setWaiting(waiting.slice(1))}>
          {first.body}
        </Dialog>
      )}
    </OutcomeContext>
  );
}
