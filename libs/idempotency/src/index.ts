export { eraseStoredAnswers } from './erase-stored-answers.js';
export { IdempotencyModule } from './idempotency.module.js';
export { IDEMPOTENCY_KEY, takesIdempotencyKey } from './keyed-call.js';
export { idempotencyMigrations } from './migrations.js';
export { idempotencySealedColumns } from './stored-call.js';
