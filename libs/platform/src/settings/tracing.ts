import * as is from './formats.js';
import type { Variables } from './variables.js';

export interface TracingSettings {
  /** Whether OpenTelemetry's variables ask for spans. The SDK reads them itself. */
  exportSpans: boolean;
  /** Whether receivers get a `traceparent` header. */
  propagate: boolean;
}

export function readTracing(env: Variables): TracingSettings {
  const endpoint = env.optional('OTEL_EXPORTER_OTLP_ENDPOINT', is.text);
  const tracesEndpoint = env.optional('OTEL_EXPORTER_OTLP_TRACES_ENDPOINT', is.text);
  const exporter = env.optional('OTEL_TRACES_EXPORTER', is.text);
  // OpenTelemetry takes any other word for false.
  const disabled = env.optional('OTEL_SDK_DISABLED', is.text)?.toLowerCase() === 'true';
  return {
    exportSpans: (endpoint ?? tracesEndpoint ?? exporter) !== null && exporter !== 'none' && !disabled,
    propagate: env.optional('PROPAGATE_TRACE', is.flag) ?? false,
  };
}
