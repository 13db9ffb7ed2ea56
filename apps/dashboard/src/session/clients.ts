import { Client } from '#client/rest';
import { SERVICE_URL } from '../navigation/service-address.js';
import { fetchNotingTime } from './server-clock.js';

const READ_DEADLINE_MS = 10_000;
/** Long enough for a bulk action. One that takes longer goes on, and trying again fetches its answer. */
const ACTION_DEADLINE_MS = 60_000;
/** How long a person is kept waiting while the server asks for patience. */
const BUSY_WAIT_MS = 15_000;

/** Every request has a deadline, so that a server that hangs shows as one that does not answer. */
export interface Clients {
  /** For what a page shows. */
  client: Client;
  /** For what a person has asked for and waits on: a change, its count, a download. */
  patientClient: Client;
}

export function createClients(key: string): Clients {
  const options = { url: SERVICE_URL, key, busyWaitMs: BUSY_WAIT_MS, fetch: fetchNotingTime };
  return {
    client: new Client({ ...options, timeoutMs: READ_DEADLINE_MS }),
    patientClient: new Client({ ...options, timeoutMs: ACTION_DEADLINE_MS }),
  };
}
