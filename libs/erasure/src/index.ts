export { erasuresSection } from './compare-erasures.js';
export { ErasureApiModule, RetentionModule } from './erasure.module.js';
export type { ErasureFact } from './events.js';
export { findErased } from './find-erased.js';
export { erasureMigrations } from './migrations.js';
export { leavingErasures } from './archive/leaving-erasures.js';
