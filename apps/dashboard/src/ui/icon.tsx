import type { ReactNode } from 'react';

const RING = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Z';
const EYE =
  'M2.5 12C5 7.5 8 5.5 12 5.5s7 2 9.5 6.5c-2.5 4.5-5.5 6.5-9.5 6.5s-7-2-9.5-6.5ZM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5Z';

const PATHS = {
  accounts:
    'M9 4.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7ZM3 20c0-3 2.5-5 6-5s6 2 6 5M16 4.8a3.5 3.5 0 0 1 0 6.4M18 15.5c1.8.8 3 2.4 3 4.5',
  alert: 'M12 4 2.5 20h19L12 4ZM12 10.5v4M12 17.2v.1',
  archive: 'M3.5 4.5h17v4h-17v-4ZM5 8.5v11h14v-11M10 12.5h4',
  ban: `${RING}M5.7 5.7l12.6 12.6`,
  chart: 'M4 4v16h16M9 16v-4M13.5 16V7M18 16v-6',
  check: 'm5 12.5 4.5 4.5L19 7.5',
  clock: `${RING}M12 7.5V12l3 2`,
  copy: 'M10.5 9h8A1.5 1.5 0 0 1 20 10.5v8a1.5 1.5 0 0 1-1.5 1.5h-8A1.5 1.5 0 0 1 9 18.5v-8A1.5 1.5 0 0 1 10.5 9ZM15 5.5A1.5 1.5 0 0 0 13.5 4h-8A1.5 1.5 0 0 0 4 5.5v8A1.5 1.5 0 0 0 5.5 15',
  cross: 'M6.5 6.5l11 11M17.5 6.5l-11 11',
  down: 'm7 10 5 5 5-5',
  download: 'M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 20h14',
  edit: 'M4 20l1-4.5L16.5 4 20 7.5 8.5 19 4 20ZM14 6.5l3.5 3.5',
  exit: 'M10 4H5v16h5M10 12h10m-4-4 4 4-4 4',
  eye: EYE,
  hide: `${EYE}M4.5 19.5l15-15`,
  history: 'M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4l2.5 2',
  inbox: 'M3.5 13 6.5 5h11l3 8v6h-17v-6ZM3.5 13h5l1.5 2.5h4l1.5-2.5h5',
  info: `${RING}M12 11v5M12 8v.1`,
  key: 'M8 11.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM11.2 12.8 20 4m-3.5 3.5 3 3',
  layers: 'm12 4 9 5-9 5-9-5 9-5ZM3 14.5l9 5 9-5',
  left: 'm14 6-6 6 6 6',
  link: 'm9.5 14.5 5-5M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5 11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11',
  list: 'M9 7h11M9 12h11M9 17h11M4.5 7v.1M4.5 12v.1M4.5 17v.1',
  menu: 'M4 7h16M4 12h16M4 17h16',
  pause: 'M8.5 5.5v13M15.5 5.5v13',
  play: 'M7.5 5v14l11-7-11-7Z',
  plus: 'M12 5v14M5 12h14',
  pulse: 'M3 12h4l3-7.5 4 15 3-7.5h4',
  retry: 'M20 12a8 8 0 1 1-2.5-5.8L20 8.5M20 4v4.5h-4.5',
  right: 'm10 6 6 6-6 6',
  search: 'M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13ZM15.3 15.3 20 20',
  send: 'M20.5 3.5 3.5 10l7 3.5 3.5 7 6.5-17ZM10.5 13.5l10-10',
  settings:
    'M4 7h9m5 0h2M4 17h2m5 0h9M15.5 4.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5ZM8.5 14.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5Z',
  shield: 'M12 3 4.5 6v6c0 4.5 3 7.5 7.5 9 4.5-1.5 7.5-4.5 7.5-9V6L12 3ZM9 12l2 2 4-4',
  trash: 'M4 7h16M9.5 7V4h5v3M6 7l1 13h10l1-13M10 11v5M14 11v5',
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
