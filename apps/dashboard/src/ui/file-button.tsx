import { useRef, type ReactNode } from 'react';
import { Button } from './button.js';

interface FileButtonProps {
  /** Completes "Choose a file for", for screen readers. */
  what: string;
  onFile: (file: File) => void;
}

export function FileButton({ what, onFile }: FileButtonProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button compact aria-label={`Choose a file for ${what}`} onClick={() => input.current?.click()}>
        Choose a file
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          // Or choosing the same file again, after it was mended, would not count as a change.
          target.value = '';
          if (file) onFile(file);
        }}
      />
    </>
  );
}
