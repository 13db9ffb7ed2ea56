import { useEffect, useState, type ReactNode } from 'react';
import { IconButton } from './button.js';
import { useToast } from './toast.js';

/** The Clipboard API is missing on plain HTTP, and refused in a frame without `allow="clipboard-write"`. */
async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
    };
    document.addEventListener('copy', fill);
    const copied = document.execCommand('copy');
    document.removeEventListener('copy', fill);
    return copied;
  }
}

interface CopyButtonProps {
  /** A function is called on the click. If it gives undefined, nothing is copied. */
  text: string | (() => Promise<string | undefined>);
  what: string;
}

export function CopyButton({ text, what }: CopyButtonProps): ReactNode {
  const toast = useToast();
  const [copied, setCopied] = useState(false);

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 2000);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy(): Promise<void> {
    const value = typeof text === 'string' ? text : await text();
    if (value === undefined) return;
    const done = await copyText(value);
    setCopied(done);
    toast(done ? `Copied ${what}.` : 'The browser refused to copy. Select the text and copy it yourself.');
  }

  return <IconButton icon={copied ? 'check' : 'copy'} label={`Copy ${what}`} onClick={() => void copy()} />;
}

export function Copyable({ text, what }: { text: string; what: string }): ReactNode {
  return (
    <span className="copyable">
      <code>{text}</code>
      <CopyButton text={text} what={what} />
    </span>
  );
}
