import { Module } from '@nestjs/common';
import { AuditModule, Notary } from '#audit';
import { Database, Metrics } from '#platform';
import { Panel } from './panel.js';
import { readStandings } from './standings.js';
import { Witnessing } from './witnessing.js';

/** Part of every running server, when AUDIT_WITNESSES is set. */
@Module({ imports: [AuditModule], providers: [Panel, Witnessing] })
export class WitnessesModule {
  constructor(metrics: Metrics, database: Database, notary: Notary, panel: Panel) {
    const failing = metrics.gauge('witness_failing', 'Whether a witness cannot be reached, or answers wrongly.', [
      'witness',
    ]);
    const diverged = metrics.gauge('witness_diverged', 'Whether a witness has seen another history.', ['witness']);
    metrics.sample(async () => {
      const standings = await database.read((session) => readStandings(session, notary.origin));
      return panel.witnesses.flatMap(({ verifierKey, key }) => [
        [failing, Number(standings.get(verifierKey) === 'failing'), { witness: key.name }],
        [diverged, Number(standings.get(verifierKey) === 'diverged'), { witness: key.name }],
      ]);
    });
  }
}
