// The only file that loads OpenTelemetry. It is imported only when spans are to be exported.
import { diag, DiagLogLevel, ROOT_CONTEXT, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { core, NodeSDK, resources } from '@opentelemetry/sdk-node';
import { errorMessage, VERSION } from '#platform';
import type { BeginSpan } from './tracing.js';

const SERVICE = 'pdfrelay-webhooks';
const KINDS = { consumer: SpanKind.CONSUMER, server: SpanKind.SERVER, client: SpanKind.CLIENT };

export interface Sdk {
  beginSpan: BeginSpan;
  /** Sends the spans that still wait, for as long as the exporter's timeout allows. Never rejects. */
  stop: () => Promise<void>;
}

/** The SDK reads its own `OTEL_*` variables. `onProblem` hears of wrong ones, failed exports and dropped spans. */
export function startSdk(onProblem: (cause: string) => void): Sdk {
  const own = resources.resourceFromAttributes({ 'service.name': SERVICE, 'service.version': VERSION });
  // Metrics and logs have their own ways out. Left to itself, the SDK would start an exporter for each.
  const sdk = new NodeSDK({
    resource: resources.defaultResource().merge(own),
    metricReaders: [],
    logRecordProcessors: [],
  });
  const ignore = (): void => undefined;
  diag.setLogger(
    { error: onProblem, warn: onProblem, info: ignore, debug: ignore, verbose: ignore },
    { logLevel: DiagLogLevel.WARN, suppressOverrideMessage: true },
  );
  const report = (error: unknown): void => onProblem(errorMessage(error));
  core.setGlobalErrorHandler(report);
  sdk.start();

  const tracer = trace.getTracer(SERVICE, VERSION);
  const beginSpan: BeginSpan = (name, kind, parent) => {
    const remote = parent && core.parseTraceParent(parent);
    const context = remote ? trace.setSpanContext(ROOT_CONTEXT, { ...remote, isRemote: true }) : ROOT_CONTEXT;
    const span = tracer.startSpan(name, { kind: KINDS[kind] }, context);
    const { traceId, spanId, traceFlags } = span.spanContext();
    return {
      // If the SDK found no usable exporter, its spans have no ids of their own.
      traceparent: trace.isSpanContextValid(span.spanContext())
        ? `00-${traceId}-${spanId}-${traceFlags.toString(16).padStart(2, '0')}`
        : undefined,
      end: (fields, error) => {
        for (const [key, value] of Object.entries(fields)) if (value != null) span.setAttribute(key, value);
        if (error) span.setAttribute('error.type', error).setStatus({ code: SpanStatusCode.ERROR });
        span.end();
      },
    };
  };
  return { beginSpan, stop: () => sdk.shutdown().catch(report) };
}
