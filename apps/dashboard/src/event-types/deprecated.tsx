import type { ReactNode } from 'react';
import { Badge } from '../ui/tone.js';
import { useEventTypes } from './use-event-types.js';

/** Shows nothing unless the type is deprecated. */
export function Deprecated({ name }: { name: string }): ReactNode {
  const type = useEventTypes().data?.find((one) => one.name === name);
  return type?.deprecated && <Badge label="Deprecated" tone="warn" icon="alert" />;
}
