import type { Actor, AuditEvent } from '#client/rest';
import { ROLE_NAMES } from '../session/abilities.js';
import { useRead } from '../session/requests.js';

const MOST_ACTORS = 100;

const NOT_KEYS: Record<string, string | undefined> = { system: 'The service', kafka: 'Kafka' };

function nameOf({ name, role, kind }: Actor): string {
  const what = kind === 'link' ? 'Dashboard link' : `${ROLE_NAMES[role]} ${kind}`;
  return name === null ? what : `${name} (${what.toLowerCase()})`;
}

/** Returns a function that says who caused one of these events. Until its key is known, that is the key's ID. */
export function useActorNames(events: AuditEvent[] = []): (event: AuditEvent) => string {
  const ids = [...new Set(events.map(({ actor }) => actor))]
    .filter((id) => !NOT_KEYS[id])
    .slice(0, MOST_ACTORS)
    .sort();
  const { data } = useRead(['actors', ids], (client) => client.listActors(ids), { keepLast: true });
  return ({ actor }) => {
    const key = data?.find(({ id }) => id === actor);
    return key ? nameOf(key) : (NOT_KEYS[actor] ?? actor);
  };
}
