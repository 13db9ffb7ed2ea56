import type { ComponentProps, ReactNode } from 'react';
import { Link } from 'react-router';
import { Icon, type IconName } from './icon.js';

interface ButtonStyle {
  look?: 'primary' | 'danger' | 'quiet';
  compact?: boolean;
  /** For a label that holds a URL, which may not fit on one line. */
  wrap?: boolean;
  icon?: IconName;
}

interface ButtonProps extends ButtonStyle, ComponentProps<'button'> {
  /** Ignores presses but, unlike `disabled`, keeps the keyboard's focus. */
  busy?: boolean;
  /** Ignores the second press of a double click, which can come after the first has been answered. */
  once?: boolean;
}

function classesOf({ look, compact, wrap }: ButtonStyle): string {
  return ['button', look, compact && 'compact', wrap && 'wrap'].filter(Boolean).join(' ');
}

export function Button({ look, compact, wrap, icon, busy, once, children, onClick, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={classesOf({ look, compact, wrap })}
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

export function ButtonLink({
  to,
  icon,
  children,
  ...style
}: ButtonStyle & { to: string; children: ReactNode }): ReactNode {
  return (
    <Link className={classesOf(style)} to={to}>
      {icon && <Icon name={icon} />}
      {children}
    </Link>
  );
}
