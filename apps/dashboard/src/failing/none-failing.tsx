import type { ReactNode } from 'react';
import { Empty } from '../ui/states.js';

export function NoneFailing(): ReactNode {
  return (
    <Empty icon="check" title="No destination is failing">
      One shows here a few seconds after an attempt to it fails.
    </Empty>
  );
}
