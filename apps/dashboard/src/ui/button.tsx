import type { ComponentProps, ReactNode } from 'react';
import { Icon, type IconName } from './icon.js';

interface ButtonProps extends ComponentProps<'button'> {
  look?: 'primary' | 'danger' | 'quiet';
  compact?: boolean;
  /** For a label that holds a URL, which may not fit on one line. */
  wrap?: boolean;
  icon?: IconName;
  /** Ignores presses but, unlike `disabled`, keeps the keyboard's focus. */
  busy?: boolean;
  /** Ignores the second press of a double click, which can come after the first has been answered. */
  once?: boolean;
}

export function Button({ look, compact, wrap, icon, busy, once, children, onClick, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={['button', look, compact && 'compact', wrap && 'wrap'].filter(Boolean).join(' ')}
      aria-disabled={busy}
      onClick={(event) => (busy || (once && event.detail > 1) ? event.preventDefault() : onClick?.(event))}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function IconButton({
  icon,
  label,
  ...rest
}: ComponentProps<'button'> & { icon: IconName; label: string }): ReactNode {
  return (
    <button type="button" className="button quiet square" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
