export { ReceiptsApiModule } from './receipts.module.js';
