import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Hold } from './key-rows.js';
import type { KeyedCall } from './keyed-call.js';

/** A call with an `Idempotency-Key`, from its arrival to its answer. */
export class UnansweredCall {
  /** Set if this turned out to be the first call with its key. */
  hold: Hold | null = null;
  /** Settles once it is known whether `hold` will be set. */
  readonly decided: Promise<void>;
  markDecided!: () => void;

  constructor(readonly call: KeyedCall) {
    this.decided = new Promise((resolve) => (this.markDecided = resolve));
  }
}

/** The calls with an `Idempotency-Key` that this process has not answered yet. */
@Injectable()
export class UnansweredCalls {
  private readonly byRequest = new WeakMap<FastifyRequest, UnansweredCall>();
  private readonly byKey = new Map<string, UnansweredCall>();

  /**
   * Adds the call, unless the first call with its key runs in this process: that one is returned instead.
   * Of calls that arrive together, each waits here until it is known whether the one before it is the first.
   */
  async add(request: FastifyRequest, call: KeyedCall): Promise<Hold | null> {
    for (let other = this.byKey.get(call.id); other; other = this.byKey.get(call.id)) {
      if (other.hold) return other.hold;
      await other.decided;
    }
    const open = new UnansweredCall(call);
    this.byRequest.set(request, open);
    this.byKey.set(call.id, open);
    return null;
  }

  of(request: FastifyRequest): UnansweredCall | undefined {
    return this.byRequest.get(request);
  }

  remove(request: FastifyRequest): UnansweredCall | undefined {
    const open = this.byRequest.get(request);
    if (!open) return undefined;
    this.byRequest.delete(request);
    this.byKey.delete(open.call.id);
    open.markDecided();
    return open;
  }
}
