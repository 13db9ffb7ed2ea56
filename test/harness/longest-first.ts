import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** The files that take longest. Vitest learns this by itself only from an earlier run, which CI lacks. */
const LONGEST = [
  'chaos/chaos',
  'chaos/sabotage',
  'model/model',
  'rollback/failover',
  'upgrade/released-formats',
  'archive/stores',
  'production/postgres',
  'faults/database',
  'intake/kafka',
  'dashboard/every-page',
  'intake/kafka-frozen',
  'faults/kafka-cluster',
  'faults/kafka-gaps',
  'audit/lifecycle',
  'scheduler/many-origins',
  'intake/kafka-consumer',
  'deploy/chart-validation',
  'health/early-alerts',
];

function rank({ moduleId }: TestSpecification): number {
  const index = LONGEST.findIndex((name) => moduleId.endsWith(`/test/${name}.test.ts`));
  return index === -1 ? LONGEST.length : index;
}

/** A long file that starts last would keep one worker busy while the others have nothing left to do. */
export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}
