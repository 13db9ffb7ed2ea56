import type { AttemptResult, OwnFault } from './attempt-result.js';

/** A failure on our side. Its message completes "It cannot be sent for now: …", which customers see: it names no host. */
export interface OwnFailure {
  error: 'other';
  message: string;
  ownFault: OwnFault;
}

const SHORTAGES = new Map([
  ['EMFILE', 'file descriptors'],
  ['ENFILE', 'file descriptors'],
  ['ENOMEM', 'memory'],
  ['ENOBUFS', 'memory'],
  ['EAI_MEMORY', 'memory'],
  ['EADDRNOTAVAIL', 'local ports'],
  ['EADDRINUSE', 'local ports'],
]);

/** `what` completes "the egress proxy …". */
export function proxyFault(what: string, interrupted: boolean = false): OwnFailure {
  return { error: 'other', message: `the egress proxy ${what}`, ownFault: { part: 'proxy', interrupted } };
}

export const RESOLVER_FAULT: OwnFailure = {
  error: 'other',
  message: "the service's DNS resolver fails for every name",
  ownFault: { part: 'dns', interrupted: false },
};

/** A thread that failed before it was ready has sent nothing. */
export function threadFault(cause: unknown, interrupted: boolean): OwnFailure {
  const ownFault = { part: 'resources', interrupted } as const;
  return shortageIn(cause, interrupted) ?? { error: 'other', message: 'a sending thread failed', ownFault };
}

/** What this host has run out of, if that is what a system call's error says. */
export function shortageIn(cause: unknown, interrupted: boolean = false): OwnFailure | undefined {
  if (!(cause instanceof Error && 'code' in cause && typeof cause.code === 'string')) return undefined;
  const resource = SHORTAGES.get(cause.code);
  // A host without IPv6 gives this code for every IPv6 address, and waiting would not help.
  const lacksIpv6 = cause.code === 'EADDRNOTAVAIL' && 'address' in cause && String(cause.address).includes(':');
  if (resource === undefined || lacksIpv6) return undefined;
  const message = `the sending process has run out of ${resource} (${cause.code})`;
  return { error: 'other', message, ownFault: { part: 'resources', interrupted } };
}

export function blameOn({ error, message, ownFault }: OwnFailure, result: AttemptResult): AttemptResult {
  return { ...result, error, errorMessage: message, ownFault };
}
