export { loadSettings, Log, SettingError, type Settings } from '#platform';
export { migrate } from './open-store.js';
export { describeApi } from './openapi/describe-api.js';
export { SEALED_COLUMNS } from './sealed-columns.js';
export { startServer, type RunningServer } from './start-server.js';
export { withApplication } from './with-application.js';
