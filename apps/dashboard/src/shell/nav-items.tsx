import type { ReactNode } from 'react';
import { NavLink } from 'react-router';
import { paths } from '../navigation/paths.js';
import { Icon, type IconName } from '../ui/icon.js';

export function AccountPages({ account }: { account: string }): ReactNode {
  return (
    <>
      <Item to={paths.overview(account)} icon="chart" label="Overview" end />
      <Item to={paths.deliveries(account)} icon="send" label="Deliveries" />
      <Item to={paths.messages(account)} icon="inbox" label="Messages" />
      <Item to={paths.eventTypes(account)} icon="list" label="Event types" />
      <Item to={paths.settings(account)} icon="settings" label="Settings" />
    </>
  );
}

export function Item({
  to,
  icon,
  label,
  end,
}: {
  to: string;
  icon: IconName;
  label: string;
  end?: boolean;
}): ReactNode {
  return (
    <NavLink className="nav-link" to={to} end={end}>
      <Icon name={icon} />
      {label}
    </NavLink>
  );
}
