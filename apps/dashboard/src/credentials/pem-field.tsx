import { useState, type ReactNode } from 'react';
import { TextArea } from '../ui/fields.js';
import { FileButton } from '../ui/file-button.js';

const MOST_BYTES = 1024 * 1024;

interface PemFieldProps {
  label: string;
  hint: string;
  /** Its name in the dialog's request. */
  field: string;
  value: string;
  onChange: (value: string) => void;
}

/** PEM text, pasted or read from a file. The server checks what it holds. */
export function PemField({ label, hint, field, value, onChange }: PemFieldProps): ReactNode {
  const [fileError, setFileError] = useState<string>();
  function change(text: string): void {
    setFileError(undefined);
    onChange(text);
  }
  async function load(file: File): Promise<void> {
    if (file.size > MOST_BYTES) return setFileError(`${file.name} is too large to be a certificate or a key.`);
    const text = await file.text();
    if (text.includes('-----BEGIN ')) change(text);
    else setFileError(`${file.name} has no -----BEGIN line. Convert a .p12, .pfx or .der file to PEM first.`);
  }
  return (
    <TextArea
      label={label}
      rows={3}
      required
      placeholder="-----BEGIN …"
      hint={hint}
      field={field}
      error={fileError}
      action={
        <FileButton
          what={`the ${label.toLowerCase()}`}
          onFile={(file) => void load(file).catch(() => setFileError(`${file.name} could not be read.`))}
        />
      }
      value={value}
      onChange={change}
    />
  );
}
