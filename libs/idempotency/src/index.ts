export { eraseStoredAnswers } from './erase-stored-answers.js';
export { IdempotencyModule } from './idempotency.module.js';
export { takesIdempotencyKey } from './keyed-call.js';
export { idempotencyMigrations } from './migrations.js';
export { idempotencySealedColumns } from './stored-call.js';
