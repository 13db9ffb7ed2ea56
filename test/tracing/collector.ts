import { onCleanUp, waitFor } from '../harness/index.js';
import { startReceiver } from '../harness/receiver.js';

export interface ExportedSpan {
  service: string;
  name: string;
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  failed: boolean;
  fields: Record<string, unknown>;
}

const STATUS_ERROR = 2;

function fieldsOf(attributes: { key: string; value: object }[]): Record<string, any> {
  return Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));
}

function spansIn(exported: any): ExportedSpan[] {
  return exported.resourceSpans.flatMap(({ resource, scopeSpans }: any) =>
    scopeSpans
      .flatMap(({ spans }: any) => spans)
      .map(({ name, traceId, spanId, parentSpanId, status, attributes }: any) => ({
        service: fieldsOf(resource.attributes)['service.name'],
        ...{ name, traceId, spanId, parentSpanId },
        failed: status.code === STATUS_ERROR,
        fields: fieldsOf(attributes),
      })),
  );
}

/** Receives OTLP over HTTP, in its JSON form. */
export async function startCollector() {
  const receiver = await startReceiver(200);
  onCleanUp(() => receiver.close());
  const spansOf = (traceId: string): ExportedSpan[] =>
    receiver.requests.flatMap(({ json }) => spansIn(json)).filter((span) => span.traceId === traceId);
  return {
    receiver,
    env: {
      OTEL_EXPORTER_OTLP_ENDPOINT: receiver.origin,
      OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
      OTEL_BSP_SCHEDULE_DELAY: '100',
    },
    spansOf,
    /** The spans of a trace, once there are that many. */
    waitForSpans: (traceId: string, count: number): Promise<ExportedSpan[]> =>
      waitFor(() => spansOf(traceId).length >= count && spansOf(traceId), { what: `${count} spans` }),
  };
}
