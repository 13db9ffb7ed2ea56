import { Global, Injectable, Module } from '@nestjs/common';
import { Settings } from '#platform';
import { readTraceparent } from './traceparent.js';

export type SpanKind = 'consumer' | 'server' | 'client';

/** Only what a log line may hold: ids, origins and outcomes, never a payload, a whole URL or a credential. */
export type SpanFields = Record<string, string | number | null | undefined>;

export interface Span {
  /** What a later step, in any process, gives as its parent to join the same trace. */
  traceparent: string | undefined;
  /** `error` names the kind of failure, if the step failed. */
  end(fields: SpanFields, error?: string | null): void;
}

export type BeginSpan = (name: string, kind: SpanKind, parent: string | undefined) => Span;

/** With `PROPAGATE_TRACE` alone, the producer's context is passed on as it came. */
const passOn: BeginSpan = (_name, _kind, parent) => ({ traceparent: parent, end: () => undefined });

/** Where the steps of a message's way get their spans. */
@Injectable()
export class Tracing {
  private beginSpan: BeginSpan | null;

  constructor(settings: Settings) {
    this.beginSpan = settings.tracing.propagate ? passOn : null;
  }

  get isOn(): boolean {
    return this.beginSpan !== null;
  }

  exportThrough(beginSpan: BeginSpan): void {
    this.beginSpan = beginSpan;
  }

  /** For a step that has no span of its own, since it may be rolled back: what follows it joins the producer's trace. */
  join(parent: string | undefined): string | undefined {
    return this.isOn ? readTraceparent(parent) : undefined;
  }

  /** Undefined while tracing is off. `parent` may be any text that a producer sent. */
  begin(name: string, kind: SpanKind, parent: string | null | undefined): Span | undefined {
    return this.beginSpan?.(name, kind, readTraceparent(parent ?? undefined));
  }
}

@Global()
@Module({ providers: [Tracing], exports: [Tracing] })
export class TracingModule {}
