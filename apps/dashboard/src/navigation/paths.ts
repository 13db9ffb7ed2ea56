export type Filters = Record<string, string | null | undefined>;

function withFilters(path: string, filters: Filters = {}): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(filters)) if (value) query.set(name, value);
  return query.size === 0 ? path : `${path}?${String(query)}`;
}

const account = (id: string): string => `/accounts/${encodeURIComponent(id)}`;

/** The address of every page. */
export const paths = {
  status: '/status',
  failing: (filters?: Filters) => withFilters('/failing', filters),
  batches: (filters?: Filters) => withFilters('/batches', filters),
  accounts: '/accounts',
  accountSearch: (q: string) => withFilters('/accounts', { q }),
  checkReceipt: '/receipt',
  keys: '/keys',
  overview: account,
  deliveries: (id: string, filters?: Filters) => withFilters(`${account(id)}/deliveries`, filters),
  delivery: (id: string, delivery: string) => `${account(id)}/deliveries/${delivery}`,
  messages: (id: string, filters?: Filters) => withFilters(`${account(id)}/messages`, filters),
  message: (id: string, message: string) => `${account(id)}/messages/${message}`,
  eventTypes: (id: string) => `${account(id)}/event-types`,
  eventType: (id: string, name: string) => `${account(id)}/event-types/${name}`,
  settings: (id: string, filters?: Filters) => withFilters(`${account(id)}/settings/webhooks`, filters),
  find: (filters?: Filters) => withFilters('/find', filters),
  rejected: (filters?: Filters) => withFilters('/rejected', filters),
  rejectedRecord: (id: string) => `/rejected/${id}`,
  events: (filters?: Filters) => withFilters('/events', filters),
  history: (delivery: string, filters?: Filters) => withFilters(`/history/${delivery}`, filters),
};
