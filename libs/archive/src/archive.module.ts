import { Global, Module } from '@nestjs/common';
import { Archive, AuditModule } from '#audit';
import { ArchiveSearch } from '#messages';
import { Database, Metrics, Settings } from '#platform';
import { ArchiveController } from './api/archive.controller.js';
import { readArchiveStatus } from './archive-status.js';
import { ArchiveReader } from './reading/archive-reader.js';
import { SegmentSearch } from './searching/segment-search.js';
import { SegmentArchive } from './segment-archive.js';
import { SegmentStore } from './store/segment-store.js';
import { ArchiveDueHandler } from './writing/archive-due.js';
import { Archiver } from './writing/archiver.js';
import { SegmentWriter } from './writing/segment-writer.js';

/** Belongs in every application, with the settings or without: one that lacks them must say so, not show half of history. */
@Global()
@Module({
  imports: [AuditModule],
  providers: [
    SegmentStore,
    ArchiveReader,
    { provide: Archive, useClass: SegmentArchive },
    { provide: ArchiveSearch, useClass: SegmentSearch },
    SegmentWriter,
    ArchiveDueHandler,
  ],
  exports: [ArchiveSearch, Archive],
})
export class ArchiveModule {}

@Module({ controllers: [ArchiveController] })
export class ArchiveApiModule {}

/** Part of the `dispatch` role, when the settings ask for an archive. */
@Module({ providers: [Archiver] })
export class ArchiverModule {
  constructor(metrics: Metrics, database: Database, settings: Settings) {
    const events = metrics.gauge('archived_events', 'Events that the archive holds.');
    const lag = metrics.gauge(
      'archive_lag_seconds',
      'How long the first event outside the archive has been due for it.',
    );
    const failing = metrics.gauge('archive_failing', 'Whether the last run of archiving failed.');
    const damaged = metrics.gauge('archive_damaged_segments', 'Segments that were found missing or altered.');
    metrics.sample(async () => {
      const status = await database.read(readArchiveStatus);
      return [
        [events, status.events],
        [lag, Math.max(0, status.oldestSeconds - (settings.archive?.afterMs ?? 0) / 1000)],
        [damaged, status.damaged.length],
        [failing, Number(status.problem !== null)],
      ];
    });
  }
}
