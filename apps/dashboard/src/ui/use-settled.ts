import { useEffect, useState } from 'react';

const TYPING_PAUSE_MS = 400;

/** The text as it was when typing last paused, for a read that is too costly to make at every keystroke. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
