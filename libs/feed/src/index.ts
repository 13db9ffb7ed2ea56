export { feedSealedColumns } from './cursor/cursor-key.js';
export { FeedApiModule } from './feed-api.module.js';
export { feedMigrations } from './migrations.js';
