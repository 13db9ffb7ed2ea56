export * from './adapter.js';
export * from './configure-http.js';
export * from './fields.js';
export { OPERATION_INTERCEPTOR } from './operation-interceptor.js';
export * from './operation.js';
export * from './paging.js';
export * from './problem.js';
export * from './public.js';
export * from './request-body.js';
