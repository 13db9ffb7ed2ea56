import type { MouseEvent, ReactNode } from 'react';
import { Link } from 'react-router';
import { Time } from './time.js';

export interface Column<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  /** In pixels. Columns without a width share what is left. */
  width?: number;
  end?: boolean;
  /** For a column of buttons, which needs a name only for screen readers. */
  unseenHeader?: boolean;
  /** Where the cell goes when there is no room for columns. By default it runs on after the title. */
  narrow?: 'title' | 'aside' | 'line' | 'labelled' | 'hidden';
}

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  rowKey: (row: Row) => string | number;
  /** A click anywhere on a row then acts on its first link or button, which the keyboard reaches by itself. */
  linked?: boolean;
}

const CONTROLS = 'a, button, dialog';

function pressFirstControl(event: MouseEvent<HTMLElement>): void {
  const onControl = event.target instanceof Element && event.target.closest(CONTROLS);
  if (onControl || getSelection()?.isCollapsed === false) return;
  event.currentTarget.querySelector<HTMLElement>(CONTROLS)?.click();
}

export function Table<Row>({ label, columns, rows, rowKey, linked }: TableProps<Row>): ReactNode {
  return (
    <div className="table-frame">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ header, width, end, unseenHeader }) => (
              <th key={header} scope="col" className={end ? 'end' : undefined} style={{ width }}>
                {unseenHeader ? <span className="unseen">{header}</span> : header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr
              key={rowKey(row)}
              className={linked ? 'linked' : undefined}
              onClick={linked ? pressFirstControl : undefined}
            >
              {columns.map(({ header, cell, end, narrow }) => (
                <td key={header} className={end ? 'end' : undefined} data-label={header} data-narrow={narrow}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** One line of a cell, cut to fit, and whole on hover. */
export function Clipped({ text, code, muted }: { text: string; code?: boolean; muted?: boolean }): ReactNode {
  return (
    <span className={muted ? 'clip muted' : 'clip'} title={text}>
      {code ? <code>{text}</code> : text}
    </span>
  );
}

/** The last column of a list: when each row began. */
export function timeColumn<Row>(header: string, timeOf: (row: Row) => string): Column<Row> {
  const cell = (row: Row): ReactNode => (
    <span className="muted">
      <Time at={timeOf(row)} />
    </span>
  );
  return { header, width: 180, end: true, cell };
}

/** A column of buttons. One with only an icon is left out where there is no room for columns. */
export function actionColumn<Row>(look: 'icon' | 'text', cell: (row: Row) => ReactNode): Column<Row> {
  const layout =
    look === 'icon' ? ({ width: 56, narrow: 'hidden' } as const) : ({ width: 116, end: true, narrow: 'line' } as const);
  return { header: 'Actions', unseenHeader: true, ...layout, cell };
}

/** A row's link, with a line of ids below it. */
export function Subject({ to, ids, children }: { to: string; ids: string | null; children: ReactNode }): ReactNode {
  return (
    <Link to={to} className="subject">
      <span className="clip">{children}</span>
      <Clipped text={ids ?? ''} code muted />
    </Link>
  );
}
