export { ArchivedFilter } from './api/archived.filter.js';
export { ArchiveApiModule, ArchiveModule, ArchiverModule } from './archive.module.js';
export { readArchiveStatus, type ArchiveStatus } from './archive-status.js';
export { archiveMigrations } from './migrations.js';
export { ArchiveDue, type ArchiveReport } from './writing/archive-due.js';
