export { OverviewApiModule } from './overview-api.module.js';
