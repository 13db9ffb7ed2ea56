import { createContext, use, useCallback, useEffect, useState, type ReactNode } from 'react';

const SHOWN_MS = 5000;

const ToastContext = createContext<(text: string) => void>(() => undefined);

/** Returns a function that shows, and announces, a passing confirmation. */
export function useToast(): (text: string) => void {
  return use(ToastContext);
}

export function Toasts({ children }: { children: ReactNode }): ReactNode {
  // An object, so that the same text shown twice starts the timer again.
  const [toast, setToast] = useState<{ text: string } | null>(null);
  const show = useCallback((text: string) => setToast({ text }), []);

  useEffect(() => {
    const timer = setTimeout(() => setToast(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [toast]);

  return (
    <ToastContext value={show}>
      {children}
      <div className="toasts" role="status">
        {toast && <p className="toast">{toast.text}</p>}
      </div>
    </ToastContext>
  );
}
