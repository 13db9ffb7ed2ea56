export { SpanExportModule } from './span-export.module.js';
export { traceIdOf } from './traceparent.js';
export { Tracing, TracingModule, type Span } from './tracing.js';
