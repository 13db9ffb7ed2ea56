import { indented, printable, printableJson, styled } from '../terminal.js';
import type { Arrival } from './receiver.js';

/** A request as a person wants to see it: one line of facts, then the payload. */
export function describeArrival(arrival: Arrival): string {
  const facts = [
    styled('dim', arrival.received_at),
    styled('bold', printable(arrival.event ?? `POST ${arrival.path}`)),
    ...(arrival.delivery_id ? [printable(arrival.delivery_id), `attempt ${arrival.attempt}`] : []),
    verdict(arrival.verified),
    styled(arrival.answered === 200 ? 'green' : 'red', `answered ${arrival.answered}`),
  ];
  const details = [...(arrival.error ? [arrival.error] : []), printableJson(arrival.payload, 2)];
  return `${facts.join('  ')}\n${indented(details.join('\n'))}\n`;
}

function verdict(verified: boolean | null): string {
  if (verified === null) return styled('yellow', 'signature not checked');
  return verified ? styled('green', 'signature verified') : styled('red', 'BAD SIGNATURE');
}
