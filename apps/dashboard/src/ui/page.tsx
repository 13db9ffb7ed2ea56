import { Fragment, useId, type ReactNode } from 'react';
import { Link } from 'react-router';
import { Icon } from './icon.js';

interface PageProps {
  title: string;
  badges?: ReactNode;
  description?: ReactNode;
  back?: { to: string; label: string };
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, badges, description, back, actions, children }: PageProps): ReactNode {
  return (
    <div className="page">
      <title>{`${title} · pdfRelay Webhooks`}</title>
      <header className="page-header">
        <div className="page-title">
          {back && (
            <Link className="back-link" to={back.to}>
              <Icon name="left" />
              {back.label}
            </Link>
          )}
          <div className="row">
            <h1>{title}</h1>
            {badges}
          </div>
          {description && <p className="muted">{description}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

interface CardProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  /** For tables and lists, which run to the card's edges. */
  flush?: boolean;
  children: ReactNode;
}

export function Card({ title, description, actions, flush, children }: CardProps): ReactNode {
  const id = useId();
  return (
    <section className="card" aria-labelledby={id}>
      <div className="card-header">
        <div>
          <h2 id={id}>{title}</h2>
          {description && <p className="muted small">{description}</p>}
        </div>
        {actions}
      </div>
      {flush ? children : <div className="card-body stack">{children}</div>}
    </section>
  );
}

/** Named values. One that is null, undefined or false is left out. */
export function Facts({ of }: { of: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(of)
        .filter(([, value]) => value !== null && value !== undefined && value !== false)
        .map(([name, value]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}

/** A fact's id that leads to `to`. Null, so that the fact is left out, if there is no id. */
export function linkedId(id: string | null, to: string): ReactNode {
  return (
    id && (
      <Link to={to}>
        <code>{id}</code>
      </Link>
    )
  );
}
