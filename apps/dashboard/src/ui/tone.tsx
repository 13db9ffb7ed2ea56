import type { ReactNode } from 'react';
import { Icon, type IconName } from './icon.js';

export type Tone = 'good' | 'bad' | 'warn' | 'info' | 'plain';

/** How a state is shown. The label and icon carry its meaning for those who cannot tell the colours apart. */
export interface Look {
  label: string;
  tone: Tone;
  icon: IconName;
}

const TONE_ICONS: Record<Tone, IconName> = {
  good: 'check',
  bad: 'alert',
  warn: 'alert',
  info: 'info',
  plain: 'info',
};

export function Badge({ label, tone = 'plain', icon }: Partial<Look> & { label: string }): ReactNode {
  return (
    <span className="badge" data-tone={tone}>
      {icon && <Icon name={icon} />}
      {label}
    </span>
  );
}

export function Dot({ tone }: { tone: Tone }): ReactNode {
  return <span className="dot" data-tone={tone} />;
}

interface NoticeProps {
  tone: Tone;
  icon?: IconName;
  title?: ReactNode;
  action?: ReactNode;
  role?: 'alert' | 'status';
  children?: ReactNode;
}

export function Notice({ tone, icon = TONE_ICONS[tone], title, action, role, children }: NoticeProps): ReactNode {
  return (
    <div className="notice" data-tone={tone} role={role}>
      <Icon name={icon} />
      <div className="notice-text">
        {title && <strong>{title}</strong>}
        {children}
      </div>
      {action}
    </div>
  );
}

export function TimelineMark({ tone, icon }: Pick<Look, 'tone' | 'icon'>): ReactNode {
  return (
    <span className="timeline-mark" data-tone={tone}>
      <Icon name={icon} />
    </span>
  );
}
