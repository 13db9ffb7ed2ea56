// Nothing here imports Vitest, so scripts can use it too. Tests take `lacks` from needs.ts.
export * from './child.js';
export * from './cleanup.js';
export * from './cli.js';
export * from './customer.js';
export * from './database.js';
export * from './free-port.js';
export * from './kafka-jars.js';
export * from './kafka.js';
export * from './metrics.js';
export * from './pgbouncer.js';
export * from './postgres.js';
export * from './programs.js';
export * from './proxy.js';
export * from './server.js';
export * from './small-disk.js';
export * from './topics.js';
export * from './wait-for.js';
